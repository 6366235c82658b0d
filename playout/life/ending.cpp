#include "playout/life/ending.hpp"

#include <hayago/score.hpp>

#include "playout/life/counting.hpp"

namespace hayago::playout {
namespace {

constexpr float kSureOfStone = 0.8F;
constexpr float kSureOfTerritory = 0.5F;

}  // namespace

bool count_ending(Leaf& leaf, const Root& root) {
    const Size size = root.position().size;
    const Layout layout = root.position().layout;
    const bool is_judged = !root.dead_stones_stay();
    const auto owned_by = [&](Color color, Point point) {
        return sign_for(color) * leaf.ownership[layout.cell(point)];
    };

    Board board = root.board();
    for (std::size_t ply = 0; ply < leaf.line.size(); ++ply) {
        board.play(move_at(layout, root.mover_at(ply), leaf.line[ply]));
    }
    Grid<std::optional<Color>> living = board.grid();
    for (const Chain& chain : is_judged ? board.chains() : std::vector<Chain>{}) {
        const bool lives = owned_by(chain.color, chain.stones.front()) > 0;
        const Color owner = lives ? chain.color : opponent(chain.color);
        for (const Point stone : chain.stones) {
            if (owned_by(owner, stone) < kSureOfStone) return false;
            if (!lives) living[stone].reset();
        }
    }

    // Under territory rules a neutral point may hide a connection that costs one, or a seki.
    const auto is_settled = [&](Point point, std::optional<Color> owner) {
        if (owner) return owned_by(*owner, point) >= kSureOfTerritory;
        return !root.counts_territory() && touches_both_colors(living, point);
    };
    Grid<std::optional<Color>> counted = living;
    for (const Region& region : regions(Board{living})) {
        for (const Point point : region.points) {
            if (is_judged && !is_settled(point, region.owner)) return false;
            counted[point] = region.owner;
        }
    }

    float margin = 0;
    for (const Point point : size.points()) {
        const std::optional<Color> owner = counted[point];
        margin += leaf.ownership[layout.cell(point)] = owner ? sign_for(*owner) : 0;
    }
    leaf.score = root.score(leaf.line, static_cast<int>(margin));
    leaf.win_rate = root.result_of(leaf.score);
    if (root.taxes_groups()) leaf.levy_tax(root);
    return true;
}

}  // namespace hayago::playout
