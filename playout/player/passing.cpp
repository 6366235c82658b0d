#include "playout/player/passing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "playout/core/position.hpp"
#include "playout/life/counting.hpp"

namespace hayago::playout {
namespace {

/// This close to a sure win or loss, the win rate no longer tells one move from another.
constexpr double kDecidedWithin = 0.06;
constexpr double kSameWinRate = 0.005;

// Ownership runs from -1 to 1, so these mean that a point is kept in 85% and 70% of playouts.
constexpr float kSecure = 0.7F;
constexpr float kSettled = 0.4F;
constexpr double kUnsettledShareOfEndgame = 0.2;

// A move is clearly better than another if it leads by this much beyond their noise.
constexpr double kClearWinRate = 0.03;
constexpr double kClearPoints = 4;

constexpr double kFairChance = 0.3;
constexpr double kWinning = 0.6;

/// Whether a legal `move` would capture nothing and leave its own chain with one liberty.
bool is_self_atari(Board board, Move move) {
    const PlayResult result = board.play(move);
    return result && move.point && result.captured.empty() &&
           board.chain_at(*move.point)->liberties.size() == 1;
}

/// Whether `test` holds for `point` and all of its neighbors.
template <class Test>
bool holds_around(Size size, Point point, Test test) {
    return test(point) && std::ranges::all_of(size.neighbors(point), test);
}

/// Whether `point` lies within the secure area of the side that `sign` makes positive.
bool is_deep_inside(const Grid<float>& ownership, float sign, Point point) {
    return holds_around(ownership.size(), point,
                        [&](Point near) { return sign * ownership[near] >= kSecure; });
}

/// Whether the search sees too many of `points` as anyone's for the game to be ending.
bool has_much_unsettled(const Snapshot& snapshot, const std::vector<Point>& points) {
    const auto unsettled = std::ranges::count_if(
        points, [&](Point point) { return std::abs(snapshot.ownership[point]) < kSettled; });
    return static_cast<double>(unsettled) >
           kUnsettledShareOfEndgame * snapshot.ownership.size().area();
}

bool is_clearly_better(const Candidate& better, const Candidate& worse, Size size) {
    if (worse.visits == 0 || better.win_rate < std::max(worse.win_rate, kFairChance)) return false;
    if (better.lower_bound > worse.win_rate + kClearWinRate) return true;
    const double noise = score_noise(better, size) + score_noise(worse, size);
    return worse.visits >= kVisitsToTrustScore &&
           better.score_lead > worse.score_lead + noise + kClearPoints;
}

/// What a move would achieve.
enum class Purpose : std::uint8_t {
    None,     ///< It fills our own territory, or throws a stone into the opponent's.
    Ruin,     ///< It breaks a seki.
    Border,   ///< It closes a border or fills a neutral point.
    Dispute,  ///< It is inside territory whose fate is in doubt.
    Capture,  ///< It takes a liberty from dead stones that must come off the board.
};

/// A nearly finished board, as the side to move sees it.
class Endgame {
public:
    Endgame(const Game& game, const Snapshot& snapshot, const Judgment& judgment,
            DeadStones dead_stones)
        : game_{game},
          snapshot_{snapshot},
          judgment_{judgment},
          mover_{snapshot.to_move},
          owners_{owners(game, {.dead = judgment.marks.dead})},
          seki_liberties_{game.size()},
          to_fill_{game.size()} {
        for (const auto& [chain, status] : judgment.chains) {
            const bool must_go = status == Status::Dead && chain.color != mover_ &&
                                 dead_stones == DeadStones::Capture;
            for (const Point liberty : chain.liberties) {
                if (status == Status::Seki) seki_liberties_[liberty] = true;
                if (must_go) to_fill_[liberty] = true;
            }
        }
    }

    [[nodiscard]] bool has_stones_to_capture() const {
        return std::ranges::count(to_fill_, true) > 0;
    }

    /// Our lead if the game ended now.
    [[nodiscard]] double lead() const {
        const Score score = game_.rules().dead_stones_stay ? count(game_) : judgment_.score;
        return sign_for(mover_) * score.margin();
    }

    [[nodiscard]] Purpose purpose_of(Move move) const {
        if (move.is_pass()) return Purpose::None;
        const Point point = *move.point;
        const auto is_safe = [&] { return !is_self_atari(game_.board(), move); };
        if (seki_liberties_[point] && !is_safe()) return Purpose::Ruin;
        if (to_fill_[point] && is_safe()) return Purpose::Capture;
        if (!owners_[point] && is_on_border(point) && is_safe()) return Purpose::Border;
        return is_in_doubt(point) && !seki_liberties_[point] ? Purpose::Dispute : Purpose::None;
    }

    /// Whether filling the neutral points could change nothing: the rules give no points for them,
    /// they hide no territory, and no chain depends on them for liberties.
    [[nodiscard]] bool are_neutral_points_worthless() const {
        if (!has_free_dame(game_.rules())) return false;
        const auto is_neutral = [&](Point point) { return !owners_[point]; };
        const auto has_liberties_to_spare = [&](const JudgedChain& judged) {
            const auto neutral = std::ranges::count_if(judged.chain.liberties, is_neutral);
            return neutral == 0 || std::ssize(judged.chain.liberties) - neutral > 2;
        };
        const auto hides_territory = [&](Point point) {
            return is_neutral(point) &&
                   !(touches_living(point, Color::Black) && touches_living(point, Color::White));
        };
        return std::ranges::all_of(judgment_.chains, has_liberties_to_spare) &&
               std::ranges::none_of(game_.size().points(), hides_territory);
    }

private:
    [[nodiscard]] bool touches_living(Point point, Color color) const {
        return std::ranges::any_of(game_.size().neighbors(point), [&](Point near) {
            return game_.board().at(near) == color && owners_[near] == color;
        });
    }

    /// In an open region: neither behind our own lines nor stranded behind the opponent's.
    [[nodiscard]] bool is_on_border(Point point) const {
        const float sign = sign_for(mover_);
        if (is_deep_inside(judgment_.ownership, sign, point)) return false;
        return touches_living(point, mover_) || sign * judgment_.ownership[point] > -kSettled;
    }

    /// The judge lets either side move first, and the search reads deeper, so both are asked.
    [[nodiscard]] bool is_in_doubt(Point point) const {
        // Passing first gives the opponent a free move, and by area a stone costs us nothing.
        const bool keeps_tempo =
            game_.rules().scoring == Scoring::Area && !opponent_has_passed(game_, mover_);
        return !holds_around(game_.size(), point, [&](Point near) {
            if (!owners_[near]) return true;
            if (keeps_tempo && judgment_.at_stake[near]) return false;
            const float judged = sign_for(*owners_[near]) * judgment_.ownership[near];
            const float searched =
                (owners_[near] == mover_ ? 1.F : -1.F) * snapshot_.ownership[near];
            return std::min(judged, searched) >= kSettled;
        });
    }

    const Game& game_;
    const Snapshot& snapshot_;
    const Judgment& judgment_;
    Color mover_;
    Grid<std::optional<Color>> owners_;  ///< By area, so that only open points have none.
    Grid<bool> seki_liberties_;
    Grid<bool> to_fill_;
};

using Ranking = std::vector<const Candidate*>;

/// `choice`, then the search's order, less the moves that break a seki.
Ranking rank_moves(const Snapshot& snapshot, const Candidate& choice, const Endgame& endgame) {
    Ranking ranking{&choice};
    for (const Candidate& candidate : snapshot.candidates) {
        if (candidate.move != choice.move) ranking.push_back(&candidate);
    }
    std::erase_if(ranking, [&](const Candidate* candidate) {
        return endgame.purpose_of(candidate->move) == Purpose::Ruin;
    });
    return ranking;
}

/// The best move with a purpose, or else the pass. Null if the search was forbidden both.
const Candidate* first_with_purpose(const Ranking& ranking, const Endgame& endgame) {
    const bool fills_borders = !endgame.are_neutral_points_worthless();
    const Candidate* pass = nullptr;
    for (const Candidate* candidate : ranking) {
        if (candidate->move.is_pass()) pass = candidate;
        const Purpose purpose = endgame.purpose_of(candidate->move);
        if (purpose == Purpose::Capture) return candidate;
        if (purpose == Purpose::Border && fills_borders) return candidate;
        // Doubt alone does not justify a move that the search likes less than passing.
        if (purpose == Purpose::Dispute && pass == nullptr) return candidate;
    }
    return pass;
}

bool fills_own_eye(const Board& board, Move move) {
    return std::ranges::all_of(board.size().neighbors(*move.point), [&](Point near) {
        return board.at(near) == move.color && board.chain_at(near)->liberties.size() > 2;
    });
}

/// For when passing will not do, although no move has a plain purpose: the way to dead stones may
/// lead through a connection or a sacrifice.
Move best_stone_or_pass(const Game& game, const Snapshot& snapshot, const Ranking& ranking) {
    const double ruinous_loss = std::sqrt(game.size().area()) / 2;
    for (const Candidate* candidate : ranking) {
        if (candidate->move.is_pass() || candidate->visits == 0) continue;
        if (candidate->score_lead < snapshot.score_lead - ruinous_loss) continue;
        if (!fills_own_eye(game.board(), candidate->move)) return candidate->move;
    }
    return Move::pass(snapshot.to_move);
}

}  // namespace

// Playouts' scores scatter by about the side of the board.
double score_noise(const Candidate& candidate, Size size) {
    return 2 * std::sqrt(size.area() / static_cast<double>(candidate.visits));
}

const Candidate& best_for_margin(const Snapshot& snapshot, Size size) {
    const Candidate& favorite = snapshot.candidates.front();
    if (std::min(favorite.win_rate, 1 - favorite.win_rate) > kDecidedWithin) return favorite;

    const auto sure_lead = [&](const Candidate& candidate) {
        return candidate.score_lead - score_noise(candidate, size);
    };
    const Candidate* best = &favorite;
    for (const Candidate& candidate : snapshot.candidates) {
        if (candidate.visits < std::max(kVisitsToTrustScore, favorite.visits / 10)) break;
        const bool is_as_safe = candidate.win_rate >= favorite.win_rate - kSameWinRate;
        if (is_as_safe && sure_lead(candidate) > sure_lead(*best)) best = &candidate;
    }
    return *best;
}

const Candidate& best_stone(const Snapshot& snapshot) {
    const auto stone = std::ranges::find_if(
        snapshot.candidates, [](const Candidate& candidate) { return !candidate.move.is_pass(); });
    return stone != snapshot.candidates.end() ? *stone : snapshot.candidates.front();
}

const Candidate& without_early_pass(const Game& game, const Snapshot& snapshot,
                                    const Candidate& choice) {
    if (!choice.move.is_pass()) return choice;
    std::vector<Point> empty = game.size().points();
    std::erase_if(empty, [&](Point point) { return game.board().at(point).has_value(); });
    return has_much_unsettled(snapshot, empty) ? best_stone(snapshot) : choice;
}

bool may_be_finishing(const Game& game, const Snapshot& snapshot, Move choice) {
    if (choice.is_pass()) return true;
    if (has_much_unsettled(snapshot, game.size().points())) return false;
    return opponent_has_passed(game, choice.color) || is_self_atari(game.board(), choice) ||
           is_deep_inside(snapshot.ownership, 1, *choice.point) ||
           is_deep_inside(snapshot.ownership, -1, *choice.point);
}

Move finishing_move(const Game& game, const Snapshot& snapshot, const Candidate& choice,
                    const Judgment& judgment, Evaluation evaluation, DeadStones dead_stones) {
    const Endgame endgame{game, snapshot, judgment, dead_stones};
    const Ranking ranking = rank_moves(snapshot, choice, endgame);
    if (ranking.empty()) return Move::pass(snapshot.to_move);
    const Candidate& best = *ranking.front();
    const Candidate* proper = first_with_purpose(ranking, endgame);
    if (proper == nullptr) return best.move;
    // The network tells one stone from another better than the judge, who says only that play goes
    // on.
    if (evaluation != Evaluation::Playouts && !best.move.is_pass() && !proper->move.is_pass() &&
        !endgame.has_stones_to_capture()) {
        return best.move;
    }

    // The search scores a pass as if play went on, so only the count can say that it is safe.
    const bool passing_loses = endgame.lead() <= 0 && best.win_rate >= kWinning;
    const bool must_play = passing_loses || endgame.has_stones_to_capture();

    // A pass that ends the game is rated by bare playouts, which makes any stone look better.
    const bool wins_outright = proper->move.is_pass() &&
                               opponent_has_passed(game, snapshot.to_move) && endgame.lead() > 0 &&
                               proper->win_rate >= kWinning;
    // Otherwise the search may have read out something that the judge cannot see.
    if (!wins_outright && is_clearly_better(best, *proper, game.size())) {
        if (!best.move.is_pass() || !must_play) return best.move;
    }
    if (proper->move.is_pass() && must_play) return best_stone_or_pass(game, snapshot, ranking);
    return proper->move;
}

}  // namespace hayago::playout
