// Black, to move, has a chain on the lower edge to the left of White's. Each is shut in by a wall
// of the other colour that owns the rest of its side of the board. Other layouts are variants.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include <hayago/benson.hpp>

#include "bench/problems/problem.hpp"
#include "playout/core/position.hpp"
#include "playout/core/random.hpp"
#include "playout/tactics/fight.hpp"

namespace hayago::bench {
namespace {

using playout::Fate;
using playout::Random;
using Stones = Grid<std::optional<Color>>;

constexpr int kMostPositions = 1'000'000;

/// The points from one corner to the opposite one.
struct Block {
    Point low;
    Point high;

    [[nodiscard]] int distance_to(Point point) const {
        return std::max({low.col - point.col, point.col - high.col, 0}) +
               std::max({low.row - point.row, point.row - high.row, 0});
    }
};

/// Two solid blocks of stones, out of which liberties and eyes are carved.
class RaceBuilder {
public:
    RaceBuilder(Size size, Random& random) : size_{size}, random_{random}, stones_{size} {
        const int seam = size.width / 2 - 1 + random.below(3);
        const int top = 1 + random.below(std::min(4, size.height - 6));
        const auto width = [&] { return 3 + random.below(5); };
        blocks_[Color::Black] = {{std::max(seam - width(), 0), 0}, {seam - 1, top}};
        blocks_[Color::White] = {{seam, 0}, {std::min(seam + width(), size.width) - 1, top}};
        for (const Point point : size.points()) {
            const Color inner = point.col < seam ? Color::Black : Color::White;
            stones_[point] = blocks_[inner].distance_to(point) == 0 ? inner : opponent(inner);
        }
        owners_ = stones_;

        for (const Color color : {Color::Black, Color::White}) {
            const Block& block = blocks_[color];
            if (random.below(2) == 0) carve_eye(color);
            const auto is_outside = [&](Point point) {
                return owners_[point] != color && block.distance_to(point) == 1 &&
                       point.col != seam && point.col != seam - 1;
            };
            for (int n = random.below(7); n > 0; --n) stones_[any(is_outside)].reset();
            if (random.below(3) == 0) force_approach(color);
        }
        const auto is_shared = [&](Point point) { return point.col == seam && point.row < top; };
        // Across a seam of two, a capture on a shared liberty can be undone from under the stones.
        const int shared = top > 1 ? random.below(2) * random.below(5) : 0;
        for (int n = shared; n > 0; --n) stones_[any(is_shared)].reset();
        hollow_walls(seam);
    }

    [[nodiscard]] const Stones& stones() const { return stones_; }
    /// The two racing chains touch here.
    [[nodiscard]] Point stone_of(Color color) const {
        const Block& block = blocks_[color];
        return {color == Color::Black ? block.high.col : block.low.col, block.high.row};
    }

    /// Black's lead in area, if `winner` captures, or else if both chains live.
    [[nodiscard]] int margin(const Board& board, std::optional<Color> winner) const {
        Marks marks;
        for (const Chain& chain : board.chains()) {
            const Point stone = chain.stones.front();
            const bool has_lost = winner == opponent(chain.color) &&
                                  std::ranges::count(chain.stones, stone_of(chain.color)) > 0;
            const bool is_stray = owners_[stone] != chain.color && winner != chain.color;
            if (has_lost || is_stray) marks.dead.push_back(stone);
        }
        Game game{board, Color::Black};
        game.set_komi(0);
        return static_cast<int>(count(game, marks).margin());
    }

private:
    /// One of the points that pass the test, which some must.
    template <class Test>
    [[nodiscard]] Point any(Test test) {
        std::vector<Point> points = size_.points();
        std::erase_if(points, [&](Point point) { return !test(point); });
        return points.at(random_.below(points.size()));
    }

    /// Up to six points, now and then with the enemy's stones on some.
    void carve_eye(Color color) {
        const Block& block = blocks_[color];
        const Block inside{{block.low.col + (block.low.col == 0 ? 0 : 1), 0},
                           {block.high.col - 1, block.high.row - 1}};
        std::vector<Point> eye{any([&](Point point) { return inside.distance_to(point) == 0; })};
        for (int n = random_.below(2) * random_.below(12); n > 0 && eye.size() < 6; --n) {
            const auto neighbors =
                size_.neighbors(eye[random_.below(random_.below(eye.size()) + 1)]);
            const Point next = neighbors[random_.below(neighbors.size())];
            if (inside.distance_to(next) == 0 && std::ranges::count(eye, next) == 0) {
                eye.push_back(next);
            }
        }
        const std::size_t filled = eye.size() < 3 ? 0 : random_.below(eye.size());
        for (std::size_t i = 0; i < eye.size(); ++i) {
            stones_[eye[i]] = i < filled ? std::optional{opponent(color)} : std::nullopt;
        }
    }

    /// A liberty on the edge that the wall can fill only after a move beside it.
    void force_approach(Color color) {
        const int outward = color == Color::Black ? -1 : 1;
        const int end = color == Color::Black ? blocks_[color].low.col : blocks_[color].high.col;
        if (!size_.contains({end + 3 * outward, 0})) return;
        stones_[{end + outward, 0}].reset();
        stones_[{end + 2 * outward, 0}].reset();
        stones_[{end + outward, 1}] = color;
        owners_[{end + outward, 1}] = color;
    }

    /// From a few eyes to wide strips of territory.
    void hollow_walls(int seam) {
        const int spacing = 2 + random_.below(2);
        const int lowest = random_.below(2) == 0 ? size_.height - 1 : 0;
        for (const Point point : size_.points()) {
            const int from_seam = point.col < seam ? seam - 1 - point.col : point.col - seam;
            const bool is_far = std::min(blocks_[Color::Black].distance_to(point),
                                         blocks_[Color::White].distance_to(point)) > 2;
            if (is_far && point.row > blocks_[Color::Black].high.row + 2 && point.row >= lowest &&
                from_seam % spacing != 0) {
                stones_[point].reset();
            }
        }
    }

    Size size_;
    Random& random_;
    ByColor<Block> blocks_;
    Stones stones_;
    Stones owners_{size_};  ///< Before any carving.
};

/// Who captures, if anyone does, or Unknown for a ko or a race that is too long to read.
enum class Outcome : std::uint8_t { Lost, Seki, Won, Unknown };

class RaceReader {
public:
    RaceReader(playout::Fight ours, playout::Fight theirs)
        : ours_{std::move(ours)}, theirs_{std::move(theirs)} {}

    [[nodiscard]] Outcome after(std::initializer_list<Cell> line) {
        const Fate ours = ours_.read(Color::Black, line, budget_).fate;
        const Fate theirs = theirs_.read(Color::Black, line, budget_).fate;
        if (ours == Fate::Captured && theirs == Fate::Safe) return Outcome::Lost;
        if (ours == Fate::Safe && theirs == Fate::Captured) return Outcome::Won;
        return ours == Fate::Safe && theirs == Fate::Safe ? Outcome::Seki : Outcome::Unknown;
    }

private:
    playout::Fight ours_;
    playout::Fight theirs_;
    int budget_ = kMostPositions;
};

std::optional<Board> legal_board(const Stones& stones) {
    try {
        return Board{stones};
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
}

std::optional<Problem> try_race(Size size, Problem::Task task, Random& random) {
    const RaceBuilder builder{size, random};
    const std::optional<Board> board = legal_board(builder.stones());
    if (!board) return std::nullopt;
    auto ours = playout::Fight::for_chain(*board, builder.stone_of(Color::Black));
    auto theirs = playout::Fight::for_chain(*board, builder.stone_of(Color::White));
    // With no wall in doubt, the reading is exact.
    if (!ours || !theirs || !ours->walls().empty() || !theirs->walls().empty() ||
        std::min(ours->target().liberties.size(), theirs->target().liberties.size()) < 3) {
        return std::nullopt;
    }
    std::vector<Point> moves = theirs->area();
    std::erase_if(moves, [&](Point point) { return board->check({Color::Black, point}); });
    RaceReader reader{std::move(*ours), std::move(*theirs)};

    const bool is_lost = task == Problem::Task::Despair;
    if (reader.after({}) != (is_lost ? Outcome::Lost : Outcome::Won)) return std::nullopt;
    if (!is_lost && reader.after({Cell::none()}) >= Outcome::Won) return std::nullopt;
    // A lost race would be no loss if White let one move go unanswered.
    std::erase_if(moves, [&](Point point) {
        const Cell cell = Layout::holding(size).cell(point);
        return is_lost ? reader.after({cell, Cell::none()}) == Outcome::Lost
                       : reader.after({cell}) != Outcome::Won;
    });
    if (moves.empty()) return std::nullopt;

    // Halfway between the result and a seki.
    const int result = builder.margin(*board, is_lost ? Color::White : Color::Black);
    Game game{*board, Color::Black};
    game.set_komi(std::floor((result + builder.margin(*board, std::nullopt)) / 2.0) + 0.5);
    return Problem{game, task, is_lost ? std::vector<Point>{} : moves};
}

}  // namespace

Problem race_problem(Size size, std::uint64_t seed) {
    Random random{seed};
    const auto task = random.below(2) == 0 ? Problem::Task::Find : Problem::Task::Despair;
    for (;;) {
        if (const auto problem = try_race(size, task, random)) {
            return variant_of(*problem, random.below(2 * playout::kSymmetries));
        }
    }
}

}  // namespace hayago::bench
