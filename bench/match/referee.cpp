#include "bench/match/referee.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <hayago/score.hpp>

#include "engine/board/ascii.hpp"

namespace hayago::match {
namespace {

std::string spell(std::span<const Move> moves) {
    std::string text;
    for (const Move move : moves) {
        if (!text.empty()) text += ' ';
        text += move.is_pass() ? "pass" : to_string(*move.point);
    }
    return text;
}

std::optional<Color> leader(double black_lead) {
    if (black_lead == 0) return std::nullopt;
    return black_lead > 0 ? Color::Black : Color::White;
}

Ending ending_of(const Breakdown& breakdown) {
    return breakdown.kind() == Breakdown::Kind::Hang ? Ending::Hang : Ending::Crash;
}

// What stands for the margin in the result of a game that was not counted.
std::string letter_of(Ending ending) {
    if (ending == Ending::Time) return "T";
    return is_forfeit(ending) ? "F" : "R";
}

}  // namespace

Referee::Referee(const Setup& setup, const std::filesystem::path& folder, Seconds timeout,
                 const StopFlag& stop)
    : setup_{setup},
      engines_{
          GtpEngine{{setup.command(Side::First), folder / "first.stderr", timeout, setup.time},
                    stop},
          GtpEngine{{setup.command(Side::Second), folder / "second.stderr", timeout, setup.time},
                    stop}} {
    if (setup.arbiter.empty()) return;
    arbiter_.emplace(GtpEngine::Launch{setup.arbiter, folder / "arbiter.stderr", timeout}, stop);
}

PlayedGame Referee::play(int number, const Opening& opening) {
    game_ = starting_position(setup_);
    outcome_ = {.game = number};
    second_has_passed_ = false;
    if (arbiter_) arbiter_->begin(game_);  // A mistyped command should not wait for a dispute.

    // CPU time runs from the end of set-up to the end of play, so it takes in pondering.
    for (const Side side : {Side::First, Side::Second}) {
        engines_[side].begin(game_);
        outcome_.efforts[side].name = engines_[side].name();
        outcome_.efforts[side].cpu_seconds = -engines_[side].cpu_time().count();
        if (!setup_.time) continue;
        clocks_[side] = GameClock{*setup_.time};
        outcome_.efforts[side].clock_seconds = 0.0;
    }
    const std::optional<Loss> loss = play_out(opening);
    for (const Side side : {Side::First, Side::Second}) {
        double& seconds = outcome_.efforts[side].cpu_seconds;
        // A process that crashed may have taken its account with it.
        seconds = std::max(0.0, seconds + engines_[side].cpu_time().count());
    }

    if (loss) {
        outcome_.ending = loss->ending;
        if (is_forfeit(loss->ending)) remark(to_string(side_of(loss->loser)), loss->reason);
        declare(opponent(loss->loser), letter_of(loss->ending));
    } else {
        outcome_.ending = game_.phase() == Phase::Playing ? Ending::MoveCap : Ending::Passes;
        settle_by_count();
    }
    outcome_.moves = spell(game_.moves());

    sgf::Record record = sgf::record_of(game_);
    record.black_player = engine(Color::Black).name();
    record.white_player = engine(Color::White).name();
    record.result = outcome_.result;
    record.comment =
        fmt::format("Game {}. Black is the {} engine. Ending: {}. {}", number,
                    to_string(side_of(Color::Black)), name_of(outcome_.ending), outcome_.remark);
    return {outcome_, record};
}

std::optional<Referee::Loss> Referee::play_out(const Opening& opening) {
    for (const Move move : opening) {
        game_.play(move);
        if (auto loss = tell(Color::Black, move)) return loss;
        if (auto loss = tell(Color::White, move)) return loss;
    }
    while (game_.phase() == Phase::Playing && std::ssize(game_.moves()) < setup_.max_moves) {
        const Color color = game_.to_move();
        if (auto loss = take_turn(color)) return loss;
        if (auto loss = tell(opponent(color), game_.moves().back())) return loss;
    }
    return std::nullopt;
}

std::optional<Referee::Loss> Referee::take_turn(Color color) try {
    ++outcome_.efforts[side_of(color)].moves;
    const std::optional<GtpEngine::Reply> in_time = ask_for_move(color);
    if (!in_time) return Loss{color, Ending::Time};
    const GtpEngine::Reply& reply = *in_time;
    const std::string word = ascii::to_lower(reply.text);
    const Move move{color, parse_point(word)};
    if (reply.success && word == "resign") return Loss{color, Ending::Resignation};
    if (!reply.success || (move.is_pass() && word != "pass")) {
        return Loss{color, Ending::IllegalMove, fmt::format("gave '{}' for a move", reply.text)};
    }
    if (const std::optional<Illegal> illegal = game_.play(move).illegal) {
        return Loss{color, Ending::IllegalMove,
                    fmt::format("played {} ({})", to_string(move), to_string(*illegal))};
    }
    if (move.is_pass() && side_of(color) == Side::Second && !second_has_passed_) {
        second_has_passed_ = true;
        if (setup_.count_at_first_pass) count_at_first_pass();
    }
    return std::nullopt;
} catch (const Breakdown& breakdown) {
    return Loss{color, ending_of(breakdown), breakdown.what()};
}

std::optional<GtpEngine::Reply> Referee::ask_for_move(Color color) {
    const std::string command = "genmove " + to_string(color);
    if (!setup_.time) return engine(color).ask(command);

    GameClock& clock = clocks_[side_of(color)];
    // An engine that refuses this may still keep its own time.
    engine(color).ask(fmt::format("time_left {} {}", to_string(color), clock.reading()));
    const auto start = std::chrono::steady_clock::now();
    const auto stop_clock = [&] {
        const Seconds taken = std::chrono::steady_clock::now() - start;
        *outcome_.efforts[side_of(color)].clock_seconds += taken.count();
        return clock.spend(taken);
    };
    try {
        GtpEngine::Reply reply = engine(color).ask(command, clock.allowance());
        if (stop_clock()) return reply;
    } catch (const Breakdown&) {
        if (stop_clock()) throw;
    }
    return std::nullopt;
}

std::optional<Referee::Loss> Referee::tell(Color listener, Move move) try {
    if (engine(listener).play(move)) return std::nullopt;
    return Loss{listener, Ending::RefusedMove, "refused " + to_string(move)};
} catch (const Breakdown& breakdown) {
    return Loss{listener, ending_of(breakdown), breakdown.what()};
}

void Referee::count_at_first_pass() {
    if (arbiter_) {
        outcome_.first_pass_count = ask_arbiter();
        return;
    }
    const Seconds before = engines_.second.cpu_time();
    outcome_.first_pass_count = engines_.second.count();
    outcome_.efforts.second.cpu_seconds -= (engines_.second.cpu_time() - before).count();
}

void Referee::settle_by_count() {
    const auto accept = [this](double lead) {
        declare(leader(lead), fmt::format("{}", std::abs(lead)));
    };
    const Count first = outcome_.efforts.first.count = ask_player(Side::First);
    const Count second = outcome_.efforts.second.count = ask_player(Side::Second);

    // With no dead stones to judge, nobody's opinion is needed.
    if (game_.rules().dead_stones_stay) return accept(count(game_).margin());
    if (first && first == second) return accept(*first);
    if (first && second && leader(*first) == leader(*second)) return declare(leader(*first), "");

    if (arbiter_) outcome_.arbiter_count = ask_arbiter();
    if (outcome_.arbiter_count) return accept(*outcome_.arbiter_count);

    // An engine's word alone is taken only against itself.
    if (first && second) return;
    for (const Color color : {Color::Black, Color::White}) {
        const Count own = outcome_.efforts[side_of(color)].count;
        if (own && leader(*own) == opponent(color)) accept(*own);
    }
}

// Play is over, so a breakdown costs the engine its say and not the game.
Count Referee::ask_player(Side side) try {
    return engines_[side].count();
} catch (const Breakdown& breakdown) {
    remark(to_string(side), breakdown.what());
    return std::nullopt;
}

Count Referee::ask_arbiter() try {
    arbiter_->begin(game_);
    for (const Move move : game_.moves()) {
        if (arbiter_->play(move)) continue;
        remark("arbiter", "refused " + to_string(move));
        return std::nullopt;
    }
    return arbiter_->count();
} catch (const Breakdown& breakdown) {
    remark("arbiter", breakdown.what());
    return std::nullopt;
}

void Referee::declare(std::optional<Color> winner, const std::string& margin) {
    if (!winner) {
        outcome_.result = std::string{"0"};
        outcome_.first_points = 0.5;
        return;
    }
    outcome_.result = fmt::format("{}+{}", winner == Color::Black ? 'B' : 'W', margin);
    outcome_.first_points = side_of(*winner) == Side::First ? 1.0 : 0.0;
}

void Referee::remark(const std::string& who, const std::string& what) {
    if (!outcome_.remark.empty()) outcome_.remark += "; ";
    outcome_.remark += who + ' ' + what;
}

}  // namespace hayago::match
