#include "playout/player/mirror.hpp"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "playout/core/position.hpp"

namespace hayago::playout {
namespace {

constexpr int kCopiesAroundTheCenter = 2;  // No ordinary opening is symmetrical around a stone.
constexpr double kPoorWinRate = 0.3;
constexpr int kLongestTrap = 16;
constexpr int kMostPositions = 20'000;

Point center_of(Size size) { return {size.width / 2, size.height / 2}; }

Point opposite(Size size, Point point) {
    return {size.width - 1 - point.col, size.height - 1 - point.row};
}

/// Finds the shortest way to capture the copier's stone in the center, if every move is copied.
/// The two sides lose their liberties in step, so the one that moves first wins.
class Trap {
public:
    Trap(Size size, Color mover) : size_{size}, center_{center_of(size)}, mover_{mover} {}

    [[nodiscard]] std::optional<Move> first_move(const Board& board, const Snapshot& snapshot) {
        const std::vector<Point> attacks = attacks_on(board);
        for (int length = 1; length <= kLongestTrap; ++length) {
            seen_.clear();
            for (const Candidate& candidate : snapshot.candidates) {
                const std::optional<Point> point = candidate.move.point;
                if (!point || std::ranges::count(attacks, *point) == 0) continue;
                if (works(board, *point, length)) return candidate.move;
            }
        }
        return std::nullopt;
    }

private:
    /// The liberties of the chain in the center, and the points that would add to it by their copy.
    [[nodiscard]] std::vector<Point> attacks_on(const Board& board) const {
        std::vector<Point> points = board.chain_at(center_).value_or(Chain{}).liberties;
        for (int symmetry = 0; symmetry < 4; ++symmetry) {
            const Point offset = transformed({1, 1}, symmetry);
            points.push_back({center_.col + offset.col, center_.row + offset.row});
        }
        return points;
    }

    [[nodiscard]] bool works(Board board, Point point, int length) {
        if (--budget_ < 0 || !board.play({mover_, point})) return false;
        if (!board.at(center_)) return true;
        // A copy that captures takes the sting out of the trap.
        const PlayResult copy = board.play({opponent(mover_), opposite(size_, point)});
        if (!copy) return true;
        const Chain chain = board.chain_at(center_).value_or(Chain{});
        if (!copy.captured.empty() || std::ssize(chain.liberties) >= length) return false;
        return seen_.insert(board.hash()).second &&
               std::ranges::any_of(attacks_on(board),
                                   [&](Point next) { return works(board, next, length - 1); });
    }

    Size size_;
    Point center_;
    Color mover_;
    int budget_ = kMostPositions;
    std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

bool is_mirrored(const Game& game, Color mover) {
    const Size size = game.size();
    const Board& board = game.board();
    const auto moves = game.moves();
    if (size.area() % 2 == 0 || moves.size() < 2) return false;
    const Move original = moves[moves.size() - 2];
    if (original.is_pass() ||
        moves.back() != Move{opponent(mover), opposite(size, *original.point)}) {
        return false;
    }
    const std::vector<Point> stones = board.stones(mover);
    const bool has_center = board.at(center_of(size)).has_value();
    const int fewest = has_center ? kCopiesAroundTheCenter : std::min(size.width, size.height) / 2;
    return std::ssize(stones) >= fewest &&
           board.stones(opponent(mover)).size() == stones.size() + (has_center ? 1 : 0) &&
           std::ranges::all_of(stones, [&](Point stone) {
               return board.at(opposite(size, stone)) == opponent(mover);
           });
}

std::optional<Move> move_against_mirror(const Game& game, const Snapshot& snapshot) {
    const Color mover = snapshot.to_move;
    // The two halves of the board cancel, so the count is already that of the end.
    if (count(game).winner() == mover && snapshot.win_rate >= kPoorWinRate) return std::nullopt;
    const Point center = center_of(game.size());
    if (game.board().at(center)) return Trap{game.size(), mover}.first_move(game.board(), snapshot);

    const auto found =
        std::ranges::find(snapshot.candidates, Move{mover, center}, &Candidate::move);
    return found == snapshot.candidates.end() ? std::nullopt : std::optional{found->move};
}

}  // namespace hayago::playout
