#include "gtp/commands/session.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "gtp/format/analysis.hpp"
#include "gtp/format/gogui.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

constexpr Seconds kLiveGraphicsInterval{0.3};

/// OGS sends a fixed handicap as ordinary moves.
void declare_opening_run_as_handicap(Game& game) {
    if (!game.start().chains().empty()) return;
    const auto moves = game.moves();
    const auto end = std::ranges::find_if(
        moves, [](const Move& move) { return move.color == Color::White || move.is_pass(); });
    const auto stones = static_cast<int>(end - moves.begin());
    game.declare_handicap(stones >= 2 ? stones : 0);
}

Options with_warnings(Options options, Connection& connection) {
    options.player.settings.warn = [&connection](std::string_view text) {
        connection.note(fmt::format("hayago: {}\n", text));
    };
    return options;
}

}  // namespace

Session::Session(Connection& connection, Options options, Environment environment)
    : connection_{connection},
      options_{with_warnings(std::move(options), connection)},
      environment_{std::move(environment)},
      player_{options_.player, environment_.now},
      game_{empty_game(Size{})} {}

Game Session::empty_game(Size size) const {
    Game game{size, options_.rules};
    if (chosen_komi_) game.set_komi(*chosen_komi_);
    return game;
}

void Session::start_game(Game game, std::optional<Origin> origin) {
    origin_ = std::move(origin);
    game_ = std::move(game);
    options_.rules = game_.rules();
    player_.start_game();
    stop_pondering();
}

void Session::set_game(Game game) {
    game_ = std::move(game);
    follow_clients_change();
}

void Session::play(std::span<const Move> moves) {
    // A refused move changes nothing, so only a sequence needs a copy to go back to.
    std::optional<Game> before = moves.size() > 1 ? std::optional{game_} : std::nullopt;
    for (const Move& move : moves) {
        const PlayResult result =
            game_.play(move, options_.tolerant ? Enforce::Tolerant : Enforce::SimpleKo);
        if (result) continue;
        if (before) game_ = std::move(*before);
        throw refusal("illegal move",
                      fmt::format("{}: {}", to_string(move), to_string(*result.illegal)));
    }
    follow_clients_change();
}

void Session::follow_clients_change() {
    if (options_.tolerant) declare_opening_run_as_handicap(game_);
    stop_pondering();
}

void Session::set_komi(double komi) {
    game_.set_komi(komi);
    chosen_komi_ = komi;
}

void Session::set_rules(const Rules& rules) {
    game_.set_rules(rules);
    options_.rules = rules;
}

void Session::set_options(const Options& options) {
    player_.set_options(options.player);
    options_ = options;
    set_rules(options.rules);
}

std::string Session::play_own_move(const Decision& decision) {
    stop_pondering();
    if (!decision.move) return "resign";
    if (const PlayResult result = game_.play(*decision.move, Enforce::Position); !result) {
        throw std::logic_error{fmt::format("internal error: chose {}: {}",
                                           to_string(*decision.move), to_string(*result.illegal))};
    }
    if (!options_.quiet) {
        connection_.note(move_summary(decision.snapshot, *decision.move, decision.elapsed));
    }
    awaits_opponent_ = game_.phase() == Phase::Playing;
    return vertex(*decision.move);
}

KeepThinking Session::watcher() {
    return [this, next_drawing = kLiveGraphicsInterval](Seconds elapsed) mutable {
        if (live_graphics_ && elapsed >= next_drawing) {
            connection_.show(gogui::live(gogui::overview(player_.snapshot())));
            next_drawing = elapsed + kLiveGraphicsInterval;
        }
        return !connection_.inbox().has_interrupt();
    };
}

void Session::clear_live_graphics() const {
    if (live_graphics_) connection_.show(gogui::kClearLive);
}

Judgment Session::judge() const { return player_.judge(game_); }

void Session::ponder() {
    const Inbox& inbox = connection_.inbox();
    if (!options_.ponder || !awaits_opponent_ || inbox.has_news()) return;
    player_.ponder(game_, [&](Seconds) { return !inbox.has_news(); });
}

void Session::warn(std::string_view text) const {
    connection_.note(fmt::format("hayago: {}\n", text));
}

Failure Session::refusal(std::string_view fixed_text, std::string_view reason) const {
    warn(fmt::format("{}: {}", fixed_text, reason));
    return Failure{std::string{fixed_text}};
}

}  // namespace hayago::gtp
