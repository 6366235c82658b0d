#include "playout/search/report.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace hayago::playout {

void Progress::add_move(std::int64_t move_visits, double win_rate, double utility) {
    ++choices;
    all_visits += move_visits;
    if (move_visits <= runner_up.visits) return;
    runner_up = {move_visits, win_rate, utility};
    if (move_visits > leader.visits) std::swap(leader, runner_up);
}

void OwnershipSum::add(const CellMap<float>& sample, const Layout& layout) {
    ++samples;
    std::transform(sample.begin(), sample.begin() + layout.cells(), sums.begin(), sums.begin(),
                   std::plus<double>{});
    std::transform(sample.begin(), sample.begin() + layout.cells(), squares.begin(),
                   squares.begin(), [](double owner, double sum) { return sum + owner * owner; });
}

OwnershipSum& OwnershipSum::operator+=(const OwnershipSum& other) {
    samples += other.samples;
    std::transform(sums.begin(), sums.end(), other.sums.begin(), sums.begin(), std::plus{});
    std::transform(squares.begin(), squares.end(), other.squares.begin(), squares.begin(),
                   std::plus{});
    return *this;
}

Grid<float> OwnershipSum::for_mover(const Position& position) const {
    const double per_sample = (position.to_move == Color::Black ? 1 : -1) /
                              static_cast<double>(std::max<std::int64_t>(samples, 1));
    Grid<float> mean{position.size};
    for (const Point point : position.size.points()) {
        mean[point] = static_cast<float>(per_sample * sums[position.layout.cell(point)]);
    }
    return mean;
}

Grid<float> OwnershipSum::deviation(const Position& position) const {
    const auto count = static_cast<double>(std::max<std::int64_t>(samples, 1));
    Grid<float> deviation{position.size};
    for (const Point point : position.size.points()) {
        const Cell cell = position.layout.cell(point);
        const double mean = sums[cell] / count;
        deviation[point] =
            static_cast<float>(std::sqrt(std::max(squares[cell] / count - mean * mean, 0.0)));
    }
    return deviation;
}

void Totals::add_ownership(const Leaf& leaf, Layout layout, bool is_kept_by_move) {
    ownership.add(leaf.ownership, layout);
    if (is_kept_by_move && !leaf.line.empty()) {
        move_ownership[leaf.line[0].index()].add(leaf.ownership, layout);
    }
}

Totals& Totals::operator+=(const Totals& other) {
    leaves += other.leaves;
    nodes += other.nodes;
    ownership += other.ownership;
    for (const auto& [cell, sum] : other.move_ownership) move_ownership[cell] += sum;
    return *this;
}

double wilson_bound(double rate, double visits) {
    constexpr double kZ = 1.96;
    if (visits == 0) return 0;
    const double spread = kZ * std::sqrt(visits * rate * (1 - rate) + kZ * kZ / 4);
    return std::max((visits * rate + kZ * kZ / 2 - spread) / (visits + kZ * kZ), 0.0);
}

}  // namespace hayago::playout
