#include "playout/player/move_chooser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "playout/core/odds.hpp"
#include "playout/core/position.hpp"
#include "playout/life/status.hpp"
#include "playout/player/budget.hpp"
#include "playout/player/mirror.hpp"
#include "playout/player/passing.hpp"

namespace hayago::playout {
namespace {

constexpr double kHopelessWinRate = 0.10;
/// The network's win rates are those of strong players, and the opponent may well not be one.
constexpr double kHopelessToNetwork = 0.02;
constexpr int kHopelessTurns = 3;
constexpr std::int64_t kHopelessPlayouts = 500;  // Quick searches need more turns to convince.
constexpr std::int64_t kWorthOfKataGo = 50;      // Of one of its evaluations, in playouts.
constexpr double kEndOfOpening = 0.25;           // Move 21 on 9x9, and 91 on 19x19.

/// A search that can be trusted to end a game. A weak player spends it once it has begun to.
std::int64_t careful_visits(Evaluation evaluation) {
    if (evaluation == Evaluation::KataGo) return 8;
    return evaluation == Evaluation::Network ? 200 : 2500;
}

/// By twice the side of the board, with the middle game well on.
bool is_far_behind(const Game& game, const Snapshot& snapshot) {
    return snapshot.win_rate < 0.05 && snapshot.score_lead < -2 * std::sqrt(game.size().area()) &&
           game_progress(game) >= 0.4 && !is_early_in_handicap_game(game);
}

/// Passes in the opening only stand in for handicap stones.
bool has_offered_to_end(const Game& game, Color color) {
    const auto opening = static_cast<std::size_t>(kEndOfOpening * game.size().area());
    const auto moves = game.moves();
    return std::ranges::count(moves.subspan(std::min(opening, moves.size())), Move::pass(color)) >
           0;
}

/// A large handicap on a small board looks like a finished game, since one side is given every
/// point. But there is a game to be played while there is room, and that side has yet to be tested.
bool is_too_soon_to_end(const Game& game, const Snapshot& snapshot) {
    constexpr float kAlive = 0.4F;
    constexpr int kRoomToLive = 12;
    if (!is_early_in_handicap_game(game)) return false;
    const int area = game.size().area();
    const auto is_roomy = [&](const Region& region) {
        return std::ssize(region.points) >= std::max(area / 4, kRoomToLive);
    };
    if (std::ranges::none_of(regions(game.board()), is_roomy)) return false;

    const Color mover = snapshot.to_move;
    const auto lives = [&](Point stone) { return snapshot.ownership[stone] >= kAlive; };
    if (std::ranges::none_of(game.board().stones(mover), lives)) return true;
    return static_cast<double>(game.moves().size()) < kEndOfOpening * area &&
           !opponent_has_passed(game, mover);
}

}  // namespace

std::optional<FinalCount> count_if_finished(const Game& game, const Settings& settings,
                                            Effort effort) {
    if (katago_model(settings) != nullptr) return std::nullopt;
    // A handicap's stones seal no territory before White has had a chance to invade it.
    if (head_start(game) > 0 && game.board().stones(Color::White).empty() &&
        game.prisoners(Color::Black) == 0 && !game.is_end_offered() &&
        is_early_in_handicap_game(game)) {
        return std::nullopt;
    }
    return final_count_of(game, settings, effort);
}

void ResignWatch::note(const Game& game, const Snapshot& snapshot, Evaluation evaluation) {
    const double hopeless =
        evaluation == Evaluation::Playouts ? kHopelessWinRate : kHopelessToNetwork;
    const bool is_routed =
        is_far_behind(game, snapshot) && 2 * snapshot.visits >= careful_visits(evaluation);
    // White starts a handicap game far behind, and dynamic komi hides the real win rate.
    if (snapshot.win_rate >= hopeless || is_early_in_handicap_game(game)) {
        *this = {};
    } else {
        ++turns_;
        playouts_ += snapshot.playouts * (evaluation == Evaluation::KataGo ? kWorthOfKataGo : 1);
    }
    is_routed_ = is_routed;
}

bool ResignWatch::calls_for_resigning(const Game& game) const {
    return is_routed_ || (turns_ >= kHopelessTurns && playouts_ >= kHopelessPlayouts &&
                          game_progress(game) >= kEndOfOpening);
}

MoveChooser::MoveChooser(const Conduct& conduct, Settings settings)
    : conduct_{conduct},
      rank_{rank_of(conduct)},
      settings_{std::move(settings)},
      random_{~settings_.seed} {}

void MoveChooser::start_game() {
    resign_watches_ = {};
    black_lead_.reset();
}

void MoveChooser::prepare(const Game& game, Task& task, const Circumstances& circumstances) const {
    const Evaluation kind = evaluation(game, circumstances);
    const bool is_loose = plays_loosely(game, task.to_move, circumstances);
    if (is_loose) {
        skill_at_rank(*rank_, kind).restrain(task);
    } else if (rank_) {
        const std::int64_t most = careful_visits(kind);
        task.visits = std::min(task.visits.value_or(most), most);
    }
    // With the network, the score tells good moves from bad in a lopsided game.
    if (kind == Evaluation::Playouts) task.extra_komi = dynamic_komi(game, black_lead_);

    const bool leaves_dead = dead_stones(game, task.to_move, circumstances) == DeadStones::Leave;
    const Effort effort = effort_within(circumstances.spare_time, game.size());
    if (leaves_dead && !is_loose && effort.playouts == Effort{}.playouts) {
        task.final_count = count_if_finished(game, settings(circumstances), effort);
    }
}

// An opponent who plays on after our pass may bring dead stones to life, so with points to spare we
// take them off.
DeadStones MoveChooser::dead_stones(const Game& game, Color mover,
                                    const Circumstances& circumstances) const {
    const bool is_disputed = has_offered_to_end(game, mover) && !opponent_has_passed(game, mover);
    const bool can_afford =
        sign_for(mover) * black_lead_.value_or(0) > std::sqrt(game.size().area());
    return conduct_.capture_dead || (is_disputed && can_afford) ? DeadStones::Capture
                                                                : circumstances.dead_stones;
}

// A beginner may lose a game, but not throw away one that is over.
bool MoveChooser::plays_loosely(const Game& game, Color mover,
                                const Circumstances& circumstances) const {
    return rank_ && !circumstances.is_second_look && !has_offered_to_end(game, mover);
}

Settings MoveChooser::settings(const Circumstances& circumstances) const {
    return circumstances.has_stand_in ? with_own_network(settings_) : settings_;
}

Evaluation MoveChooser::evaluation(const Game& game, const Circumstances& circumstances) const {
    return evaluation_for(settings(circumstances), game.size());
}

bool MoveChooser::may_resign(const Circumstances& circumstances) const {
    return !conduct_.no_resign && circumstances.dead_stones == DeadStones::Leave;
}

bool MoveChooser::is_tempted_to_resign(const Game& game, const Snapshot& snapshot,
                                       const Circumstances& circumstances) const {
    return may_resign(circumstances) && is_far_behind(game, snapshot);
}

const Candidate& MoveChooser::favorite(const Game& game, const Snapshot& snapshot,
                                       const Circumstances& circumstances) {
    if (plays_loosely(game, snapshot.to_move, circumstances)) {
        const Candidate* drawn =
            skill_at_rank(*rank_, evaluation(game, circumstances)).draw(snapshot, random_);
        if (drawn != nullptr) return *drawn;
    }
    return evaluation(game, circumstances) != Evaluation::Playouts
               ? vary_opening(game, snapshot, random_)
               : best_for_margin(snapshot, game.size());
}

std::optional<Move> MoveChooser::choose(const Game& game, const Snapshot& snapshot,
                                        const Circumstances& circumstances) {
    black_lead_ = sign_for(snapshot.to_move) * snapshot.score_lead;
    ResignWatch& watch = resign_watches_.at(static_cast<std::size_t>(snapshot.to_move));
    watch.note(game, snapshot, evaluation(game, circumstances));
    if (is_mirrored(game, snapshot.to_move)) {
        watch = {};
        if (const std::optional<Move> move = move_against_mirror(game, snapshot)) return move;
    }
    if (may_resign(circumstances) && watch.calls_for_resigning(game)) return std::nullopt;

    const Candidate& choice =
        without_early_pass(game, snapshot, favorite(game, snapshot, circumstances));
    if (is_too_soon_to_end(game, snapshot)) {
        return (choice.move.is_pass() ? best_stone(snapshot) : choice).move;
    }
    if (!may_be_finishing(game, snapshot, choice.move)) return choice.move;
    return finish(game, snapshot, choice, circumstances);
}

Move MoveChooser::finish(const Game& game, const Snapshot& snapshot, const Candidate& choice,
                         const Circumstances& circumstances) const {
    // Where dead stones count as alive, we must know all the more which of them can be captured.
    Rules rules = game.rules();
    const bool must_capture = std::exchange(rules.dead_stones_stay, false);
    Game with_marking = game;
    with_marking.set_rules(rules);

    const Settings chosen = settings(circumstances);
    const bool has_time = can_afford_katago(chosen, game.size(), circumstances.spare_time / 2);
    const Judgment judgment = judge(with_marking, has_time ? chosen : with_own_network(chosen),
                                    effort_within(circumstances.spare_time, game.size()));
    return finishing_move(
        game, snapshot, choice, judgment, evaluation(game, circumstances),
        must_capture ? DeadStones::Capture : dead_stones(game, snapshot.to_move, circumstances));
}

}  // namespace hayago::playout
