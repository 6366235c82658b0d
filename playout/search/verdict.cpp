#include "playout/search/verdict.hpp"

#include <algorithm>

#include "playout/search/evaluator.hpp"

namespace hayago::playout {
namespace {

constexpr float kPriorOfPassing = 0.5F;
constexpr float kLostOwnership = -0.5F;

}  // namespace

void Verdict::correct(Leaf& leaf, const Root& root) const {
    if (leaf.wants_priors) {
        for (auto& [cell, probability] : leaf.priors) {
            probability =
                (1 - kPriorOfPassing) * probability + (cell.is_none() ? kPriorOfPassing : 0);
        }
    }
    if (!leaf.wants_value) return;

    const Layout layout = root.position().layout;
    const bool is_untouched = std::ranges::all_of(leaf.line, &Cell::is_none);
    double total = score + root.button_points(leaf.line);
    for (const Point point : claims.size().points()) {
        const auto [owner, is_sure] = claims[point];
        float& ownership = leaf.ownership[layout.cell(point)];
        const bool is_lost = !is_untouched && !is_sure && owner * ownership < kLostOwnership;
        ownership = is_lost ? -owner : owner;
        total += ownership - owner;
    }
    for (std::size_t ply = 0; root.counts_territory() && ply < leaf.line.size(); ++ply) {
        const Cell cell = leaf.line[ply];
        if (cell.is_none() || claims[layout.point(cell)].owner == 0) continue;
        total -= sign_for(root.mover_at(ply));
    }
    leaf.score = static_cast<float>(total);
    leaf.win_rate = root.result_of(total);
}

}  // namespace hayago::playout
