#include "playout/life/final_count.hpp"

#include <algorithm>
#include <cmath>

#include "playout/life/counting.hpp"

namespace hayago::playout {
namespace {

constexpr float kPriorOfPassing = 0.5F;
constexpr float kLostOwnership = -0.5F;
constexpr double kMostDoubt = 0.5;  // In points.

}  // namespace

std::optional<FinalCount> final_count_of(const Game& game, const Settings& settings,
                                         Effort effort) {
    // Under these rules the count goes on changing with each capture, or with each pass.
    const Rules& rules = game.rules();
    if (rules.dead_stones_stay || (rules.scoring == Scoring::Territory && rules.pass_stones)) {
        return std::nullopt;
    }
    if (!may_be_finished(game, settings)) return std::nullopt;
    const Judgment judgment = judge(game, settings, effort);
    const double doubt = std::abs(judgment.expected_margin - judgment.score.margin());
    if (!judgment.is_finished && doubt >= kMostDoubt) return std::nullopt;

    const auto& [black, white, neutral] = judgment.score;
    const auto points = [&](const Tally& tally) {
        return tally.territory - tally.tax +
               (rules.scoring == Scoring::Area ? tally.stones : tally.prisoners);
    };
    FinalCount final_count{.claims = Grid<FinalCount::Claim>{game.size()},
                           .score = static_cast<double>(points(black) - points(white)),
                           .is_finished = judgment.is_finished};
    const bool by_playouts = evaluation_for(settings, game.size()) == Evaluation::Playouts;
    const Grid<std::optional<Color>> counted = owners(game, judgment.marks);
    for (const Point point : game.size().points()) {
        const std::optional<Color> owner = counted[point];
        if (!owner || std::ranges::count(judgment.to_fill, point) > 0) continue;
        // Single playouts lose settled groups by chance, and the judge has seen a thousand.
        const bool is_sure =
            by_playouts ? !judgment.at_stake[point] : std::abs(judgment.ownership[point]) >= 1;
        final_count.claims[point] = {sign_for(*owner), is_sure};
    }
    return final_count;
}

bool FinalCount::covers(std::span<const Cell> line, const Root& root) const {
    return is_finished || (root.ends_game(line) && std::ranges::all_of(line, &Cell::is_none));
}

void FinalCount::correct(Leaf& leaf, const Root& root) const {
    if (!covers(leaf.line, root)) return;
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
