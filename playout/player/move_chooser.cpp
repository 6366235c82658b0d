#include "playout/player/move_chooser.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "playout/core/position.hpp"
#include "playout/life/counting.hpp"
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
constexpr double kEndOfOpening = 0.25;           // Move 21 on 9x9, and 91 on 19x19.

/// What a low level spends on a move once it has begun to end the game.
constexpr std::int64_t kCarefulVisits = 200;
constexpr std::int64_t kCarefulPlayouts = 2500;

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

std::optional<Verdict> verdict_on(const Game& game, const Settings& settings, Effort effort) {
    // Under these rules the count goes on changing with each capture, or with each pass.
    const Rules& rules = game.rules();
    if (rules.dead_stones_stay || (rules.scoring == Scoring::Territory && rules.pass_stones)) {
        return std::nullopt;
    }
    // A handicap's stones seal no territory before White has had a chance to invade it.
    if (head_start(game) > 0 && game.board().stones(Color::White).empty() &&
        game.prisoners(Color::Black) == 0 && !game.is_end_offered() &&
        is_early_in_handicap_game(game)) {
        return std::nullopt;
    }
    if (!may_be_finished(game, settings)) return std::nullopt;
    const Judgment judgment = judge(game, settings, effort);
    if (!judgment.is_finished) return std::nullopt;

    const auto& [black, white, neutral] = judgment.score;
    const auto points = [&](const Tally& tally) {
        return tally.territory - tally.tax +
               (rules.scoring == Scoring::Area ? tally.stones : tally.prisoners);
    };
    Verdict verdict{.claims = Grid<Verdict::Claim>{game.size()},
                    .score = static_cast<double>(points(black) - points(white))};
    const bool by_playouts = evaluation_for(settings, game.size()) == Evaluation::Playouts;
    const Grid<std::optional<Color>> counted = owners(game, judgment.marks);
    for (const Point point : game.size().points()) {
        const std::optional<Color> owner = counted[point];
        if (!owner || std::ranges::count(judgment.to_fill, point) > 0) continue;
        // Single playouts lose settled groups by chance, and the judge has seen a thousand.
        const bool is_sure =
            by_playouts ? !judgment.at_stake[point] : std::abs(judgment.ownership[point]) >= 1;
        verdict.claims[point] = {sign_for(*owner), is_sure};
    }
    return verdict;
}

void ResignWatch::note(const Game& game, const Snapshot& snapshot, Evaluation evaluation) {
    const double hopeless =
        evaluation == Evaluation::Network ? kHopelessToNetwork : kHopelessWinRate;
    // White starts a handicap game far behind, and dynamic komi hides the real win rate.
    if (snapshot.win_rate >= hopeless || is_early_in_handicap_game(game)) {
        *this = {};
        return;
    }
    ++turns_;
    playouts_ += snapshot.playouts;
}

bool ResignWatch::calls_for_resigning(const Game& game) const {
    return turns_ >= kHopelessTurns && playouts_ >= kHopelessPlayouts &&
           game_progress(game) >= kEndOfOpening;
}

MoveChooser::MoveChooser(const Conduct& conduct, Settings settings)
    : conduct_{conduct}, settings_{std::move(settings)}, random_{~settings_.seed} {
    static_cast<void>(skill_at_level(conduct.level));  // It throws now what the first move would.
}

std::optional<Skill> MoveChooser::skill(Size size) const {
    if (!conduct_.rank) return skill_at_level(conduct_.level);
    return skill_at_rank(*conduct_.rank, evaluation_for(settings_, size));
}

void MoveChooser::start_game() {
    resign_watches_ = {};
    black_lead_.reset();
}

void MoveChooser::prepare(const Game& game, Task& task, const Occasion& occasion) const {
    const Evaluation kind = evaluation(game, task.to_move, occasion);
    const bool is_loose = plays_loosely(game, task.to_move, occasion);
    if (is_loose) {
        skill(game.size())->restrain(task);
    } else if (skill(game.size())) {
        const std::int64_t most = kind == Evaluation::Network ? kCarefulVisits : kCarefulPlayouts;
        task.visits = std::min(task.visits.value_or(most), most);
    }
    // With the network, the score tells good moves from bad in a lopsided game.
    if (kind == Evaluation::Playouts) task.extra_komi = dynamic_komi(game, black_lead_);

    const bool leaves_dead = dead_stones(game, task.to_move, occasion) == DeadStones::Leave;
    const Effort effort = effort_within(occasion.spare_time, game.size());
    if (leaves_dead && !is_loose && effort.playouts == Effort{}.playouts) {
        task.verdict = verdict_on(game, settings_, effort);
    }
}

// An opponent who plays on after our pass may bring dead stones to life, so with points to spare we
// take them off.
DeadStones MoveChooser::dead_stones(const Game& game, Color mover, const Occasion& occasion) const {
    const bool is_disputed = has_offered_to_end(game, mover) && !opponent_has_passed(game, mover);
    const bool can_afford =
        sign_for(mover) * black_lead_.value_or(0) > std::sqrt(game.size().area());
    return conduct_.capture_dead || (is_disputed && can_afford) ? DeadStones::Capture
                                                                : occasion.dead_stones;
}

// A beginner may lose a game, but not throw away one that is over.
bool MoveChooser::plays_loosely(const Game& game, Color mover, const Occasion& occasion) const {
    return skill(game.size()) && !occasion.doubts_pass && !has_offered_to_end(game, mover);
}

Evaluation MoveChooser::evaluation(const Game& game, Color mover, const Occasion& occasion) const {
    const bool leaves_network_out =
        plays_loosely(game, mover, occasion) && !skill(game.size())->intuition;
    return leaves_network_out ? Evaluation::Playouts : evaluation_for(settings_, game.size());
}

std::optional<Move> MoveChooser::choose(const Game& game, const Snapshot& snapshot,
                                        const Occasion& occasion) {
    black_lead_ = sign_for(snapshot.to_move) * snapshot.score_lead;
    ResignWatch& watch = resign_watches_.at(static_cast<std::size_t>(snapshot.to_move));
    watch.note(game, snapshot, evaluation(game, snapshot.to_move, occasion));
    if (is_mirrored(game, snapshot.to_move)) {
        watch = {};
        if (const std::optional<Move> move = move_against_mirror(game, snapshot)) return move;
    }
    const bool may_resign = !conduct_.no_resign && occasion.dead_stones == DeadStones::Leave;
    if (may_resign && watch.calls_for_resigning(game)) return std::nullopt;

    const Candidate* drawn = plays_loosely(game, snapshot.to_move, occasion)
                                 ? skill(game.size())->draw(snapshot, random_)
                                 : nullptr;
    const Candidate& choice = without_early_pass(
        game, snapshot, drawn != nullptr ? *drawn : best_for_margin(snapshot, game.size()));
    if (is_too_soon_to_end(game, snapshot)) {
        return (choice.move.is_pass() ? best_stone(snapshot) : choice).move;
    }
    if (!may_be_finishing(game, snapshot, choice.move)) return choice.move;
    return finish(game, snapshot, choice, occasion);
}

Move MoveChooser::finish(const Game& game, const Snapshot& snapshot, const Candidate& choice,
                         const Occasion& occasion) const {
    // Where dead stones count as alive, we must know all the more which of them can be captured.
    Rules rules = game.rules();
    const bool must_capture = std::exchange(rules.dead_stones_stay, false);
    Game with_marking = game;
    with_marking.set_rules(rules);

    const Judgment judgment =
        judge(with_marking, settings_, effort_within(occasion.spare_time, game.size()));
    return finishing_move(
        game, snapshot, choice, judgment,
        must_capture ? DeadStones::Capture : dead_stones(game, snapshot.to_move, occasion));
}

}  // namespace hayago::playout
