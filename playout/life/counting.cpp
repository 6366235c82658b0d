#include "playout/life/counting.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "playout/core/position.hpp"
#include "playout/life/estimates.hpp"

namespace hayago::playout {
namespace {

using Colors = Grid<std::optional<Color>>;

constexpr float kSettled = 0.4F;  // The point goes to one side 70% of the time.
constexpr int kPlayoutsAtAGlance = 16;

/// The board as players see it when they count: without its dead stones.
class CountedBoard {
public:
    CountedBoard(const Game& game, const Judgment& judgment)
        : living_{game.board().grid()},
          owners_{owners(game, {.dead = judgment.marks.dead})},
          in_seki_{game.size()} {
        for (const auto& [chain, status] : judgment.chains) {
            for (const Point stone : chain.stones) {
                if (status == Status::Dead) living_[stone].reset();
                if (status == Status::Seki) in_seki_[stone] = true;
            }
        }
    }

    /// By area, so that only open points have none.
    [[nodiscard]] std::optional<Color> owner(Point point) const { return owners_[point]; }

    [[nodiscard]] bool touches_seki(Point point) const {
        return std::ranges::any_of(size().neighbors(point),
                                   [&](Point near) { return in_seki_[near]; });
    }

    [[nodiscard]] const Colors& living() const { return living_; }

    /// The connections that `color` cannot do without, even if it gets every neutral point.
    [[nodiscard]] std::vector<Point> points_to_fill(Color color) const {
        Colors stones = living_;
        for (const Point point : size().points()) {
            if (!owners_[point] && !touches_seki(point)) stones[point] = color;
        }
        std::vector<Point> filled;
        while (const std::optional<Point> liberty = last_liberty(stones, color)) {
            filled.push_back(*liberty);
            stones[*liberty] = color;
        }
        // Stones that would fill their last liberty live by some other means.
        std::erase_if(filled, [&](Point point) { return liberties(stones, point).empty(); });
        return filled;
    }

private:
    [[nodiscard]] Size size() const { return living_.size(); }

    /// Unlike a Board, `stones` may hold a chain with none.
    [[nodiscard]] std::vector<Point> liberties(const Colors& stones, Point stone) const {
        std::vector<Point> found;
        std::vector<Point> pending{stone};
        Grid<bool> seen{size()};
        while (!pending.empty() && found.size() < 2) {
            const Point point = pending.back();
            pending.pop_back();
            for (const Point near : size().neighbors(point)) {
                if (seen[near]) continue;
                seen[near] = true;
                if (!stones[near]) found.push_back(near);
                if (stones[near] == stones[stone]) pending.push_back(near);
            }
        }
        return found;
    }

    /// Of a chain in atari, if it lies in that colour's territory.
    [[nodiscard]] std::optional<Point> last_liberty(const Colors& stones, Color color) const {
        for (const Point stone : size().points()) {
            if (living_[stone] != color) continue;
            const std::vector<Point> left = liberties(stones, stone);
            if (left.size() == 1 && owners_[left[0]] == color && !touches_seki(left[0])) {
                return left[0];
            }
        }
        return std::nullopt;
    }

    Colors living_;
    Colors owners_;
    Grid<bool> in_seki_;
};

/// Whether nobody would play for the point, as its fate is sealed or worth nothing.
bool is_settled(const Game& game, const Judgment& judgment, const CountedBoard& board,
                Point point) {
    const float ownership = judgment.ownership[point];
    if (const std::optional<Color> owner = board.owner(point)) {
        return sign_for(*owner) * ownership >= kSettled ||
               std::ranges::count(judgment.to_fill, point) > 0;
    }
    const bool is_shared = std::abs(ownership) < kSettled;
    return has_free_dame(game.rules()) ? is_shared || touches_both_colors(board.living(), point)
                                       : is_shared && board.touches_seki(point);
}

bool has_few_neutral_points(const Game& game, const Marks& marks) {
    return count(game, {.dead = marks.dead}).neutral <= 2 + game.size().area() / 12;
}

}  // namespace

bool touches_both_colors(const Grid<std::optional<Color>>& stones, Point point) {
    const auto touches = [&](Color color) {
        return std::ranges::any_of(stones.size().neighbors(point),
                                   [&](Point near) { return stones[near] == color; });
    };
    return touches(Color::Black) && touches(Color::White);
}

void add_count(const Game& game, Judgment& judgment) {
    const CountedBoard board{game, judgment};
    judgment.score = count(game, judgment.marks);
    if (has_free_dame(game.rules()) && !game.rules().dead_stones_stay) {
        for (const Color color : {Color::Black, Color::White}) {
            Tally& tally = color == Color::Black ? judgment.score.black : judgment.score.white;
            for (const Point point : board.points_to_fill(color)) {
                judgment.to_fill.push_back(point);
                --tally.territory;
                --tally.total;
                ++judgment.score.neutral;
            }
        }
    }

    // The estimate is the count, with each unsettled point shared out instead.
    judgment.is_finished = has_few_neutral_points(game, judgment.marks);
    judgment.expected_margin = judgment.score.margin();
    for (const Point point : game.size().points()) {
        if (is_settled(game, judgment, board, point)) continue;
        judgment.is_finished = false;
        const std::optional<Color> owner = board.owner(point);
        judgment.expected_margin += judgment.ownership[point] - (owner ? sign_for(*owner) : 0);
    }
}

bool may_be_finished(const Game& game, const Settings& settings) {
    const Board& board = game.board();
    if (std::ranges::count(board.grid(), std::optional<Color>{}) > game.size().area() * 5 / 6) {
        return false;
    }

    const std::vector<Point> points = game.size().points();
    Grid<float> ownership{game.size()};
    sample_endings(board, game.to_move(), kPlayoutsAtAGlance, settings, [&](const auto& ending) {
        for (const Point point : points) ownership[point] += static_cast<float>(ending[point]);
    });
    Marks marks;
    for (const Chain& chain : board.chains()) {
        const float survival = sign_for(chain.color) * mean_over(chain.stones, ownership);
        if (survival < 0) marks.dead.push_back(chain.stones.front());
    }
    return has_few_neutral_points(game, marks);
}

}  // namespace hayago::playout
