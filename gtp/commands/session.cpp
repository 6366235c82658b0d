#include "gtp/commands/session.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "gtp/format/analysis.hpp"
#include "gtp/format/gogui.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

constexpr Seconds kLiveGraphicsInterval{0.3};

std::optional<double> configured_komi(const json::KataGoSettings& settings) {
    if (settings.forced_komi) return settings.forced_komi;
    return settings.komi || !settings.rules ? settings.komi : settings.rules->komi;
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
      chosen_{options_.replay_options()} {
    const json::KataGoSettings& katago = options_.katago;
    lasting_.komi = chosen_.komi = configured_komi(katago);
    if (options_.rules_were_named || options_.rules != Rules{}) lasting_.rules = options_.rules;
    if (!options_.records.empty()) {
        recorder_.emplace(options_.records, options_.player.settings.warn);
    }
    start_game(katago.width && katago.height ? Size{*katago.width, *katago.height} : Size{});
}

void Session::start_game(Size size) {
    set_up(Game{size});
    player_.start_game();
}

void Session::set_up(Game game) {
    close_record();
    origin_.reset();
    assumed_of_record_.clear();
    stated_ = lasting_;
    if (game.handicap() > 0) stated_.handicap = game.handicap();
    set_game(std::move(game));
}

void Session::start_game(Game game, const sgf::Record& record, Origin origin) {
    const Terms terms = sgf::terms_of(record, chosen_);
    close_record();
    if (record.rules) lasting_.rules = terms.rules;
    if (record.komi) lasting_.komi = terms.komi;
    stated_ = {.rules = terms.rules, .handicap = record.handicap_without_stones};
    if (record.komi || chosen_.komi) stated_.komi = terms.komi;
    if (terms.handicap > 0 || (!stated_.handicap && !game.board().chains().empty())) {
        stated_.handicap = terms.handicap;
    }
    assumed_of_record_ = terms.assumed;
    noted_assumptions_.clear();
    origin_ = std::move(origin);
    set_game(std::move(game));
    player_.start_game();
}

void Session::set_game(Game game) {
    game_ = std::move(game);
    settle();
    stop_pondering();
}

void Session::play(std::span<const Move> moves) {
    // A refused move changes nothing, so only a sequence needs a copy to go back to.
    std::optional<Game> before = moves.size() > 1 ? std::optional{game_} : std::nullopt;
    for (const Move& move : moves) {
        const PlayResult result =
            game_.play(move, options_.tolerant ? Enforce::AnyKo : Enforce::SimpleKo);
        if (result) continue;
        if (before) game_ = std::move(*before);
        throw refusal("illegal move",
                      fmt::format("{}: {}", to_string(move), to_string(*result.illegal)));
    }
    settle();
    stop_pondering();
}

void Session::settle() {
    const json::KataGoSettings& katago = options_.katago;
    if (katago.forced_komi) stated_.komi = katago.forced_komi;
    terms_ =
        settle_terms(stated_, game_.start(),
                     katago.run_is_handicap == false ? std::span<const Move>{} : game_.moves());
    if (!assumed_of_record_.empty()) terms_.assumed = assumed_of_record_;
    set_terms(game_, terms_);
    options_.rules = terms_.rules;
}

void Session::set_komi(double komi) {
    game_.set_komi(komi);
    stated_.komi = lasting_.komi = chosen_.komi = komi;
    assumed_of_record_.clear();
    settle();
}

void Session::set_rules(const Rules& rules) {
    stated_.rules = lasting_.rules = chosen_.rules = rules;
    chosen_.rules_are_chosen = true;
    assumed_of_record_.clear();
    settle();
}

void Session::set_options(const Options& options) {
    player_.set_options(options.player);
    const bool has_new_rules = options.rules != options_.rules;
    options_ = options;
    if (has_new_rules) set_rules(options.rules);
}

Query Session::query(std::optional<Color> color) const {
    return {.color = color,
            .advantage = options_.katago.advantage_of(color.value_or(game_.to_move())),
            .profile = options_.katago.profile.value_or(HumanProfile{})};
}

std::string Session::play_own_move(const Decision& decision) {
    stop_pondering();
    const Color color = decision.snapshot.to_move;
    if (!decision.move) {
        if (recorder_) {
            recorder_->note_own_move(game_, color, options_.name, {});
            recorder_->note_result(color == Color::Black ? "W+R" : "B+R");
        }
        return "resign";
    }
    if (const PlayResult result = game_.play(*decision.move, Enforce::Position); !result) {
        throw std::logic_error{fmt::format("internal error: chose {}: {}",
                                           to_string(*decision.move), to_string(*result.illegal))};
    }
    settle();
    if (!options_.quiet) {
        connection_.note(move_summary(decision.snapshot, *decision.move, decision.elapsed));
    }
    if (recorder_) {
        recorder_->note_own_move(game_, color, options_.name,
                                 move_comment(decision.snapshot, *decision.move));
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

void Session::save_record() {
    if (recorder_) recorder_->save(game_);
}

void Session::close_record() {
    if (recorder_) recorder_->close(game_);
}

void Session::warn(std::string_view text) const {
    connection_.note(fmt::format("hayago: {}\n", text));
}

void Session::note_assumptions() {
    const std::string text = assumptions(terms_);
    if (std::exchange(noted_assumptions_, text) != text && !text.empty()) warn(text);
}

Failure Session::refusal(std::string_view fixed_text, std::string_view reason) const {
    warn(fmt::format("{}: {}", fixed_text, reason));
    return Failure{std::string{fixed_text}};
}

}  // namespace hayago::gtp
