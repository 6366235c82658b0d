#include "playout/search/report.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace hayago::playout {
namespace {

constexpr std::size_t kLongestLine = 30;

void add_main_line(Candidate& candidate, Edge edge, const Root& root) {
    std::vector<Move>& line = candidate.line;
    while (edge.node != nullptr && line.size() < kLongestLine) {
        line.push_back(move_at(root.position().layout, root.mover_at(line.size()), edge.cell()));
        const bool is_own = line.back().color == candidate.move.color;
        candidate.steps.push_back(
            {.visits = edge.visits(),
             .win_rate = is_own ? edge.win_rate() : 1 - edge.win_rate(),
             .score_lead = edge.visits() > 0
                               ? sign_for(candidate.move.color) * root.lead(edge.scores().mean)
                               : candidate.score_lead});
        Node* replies = edge.child();
        edge = {};
        int most_visits = 1;  // A move tried only once says nothing.
        for_each_edge(replies, [&](Edge reply) {
            if (reply.visits() <= most_visits) return;
            most_visits = reply.visits();
            edge = reply;
        });
    }
}

/// The lower end of the 95% Wilson interval.
double lower_bound(double rate, double visits) {
    constexpr double kZ = 1.96;
    if (visits == 0) return 0;
    const double spread = kZ * std::sqrt(visits * rate * (1 - rate) + kZ * kZ / 4);
    return std::max((visits * rate + kZ * kZ / 2 - spread) / (visits + kZ * kZ), 0.0);
}

/// Visits lag behind a discovery. A well searched move whose win rate is surely above that of the
/// most visited one therefore goes to the front.
void promote_surest(std::vector<Candidate>& by_visits) {
    constexpr int kLeastShare = 8;
    auto best = by_visits.begin();
    for (auto each = best + 1; each != by_visits.end(); ++each) {
        if (kLeastShare * each->visits <= by_visits.front().visits) break;
        if (each->lower_bound > best->win_rate) best = each;
    }
    std::rotate(by_visits.begin(), best, best + 1);
}

/// Black's, over all the visits to the root.
double mean_lead(Edge stem, const Root& root) {
    double scores = 0;
    double visits = 0;
    for_each_edge(stem.child(), [&](Edge edge) {
        const double count = edge.visits();
        scores += count * edge.scores().mean;
        visits += count;
    });
    return visits > 0 ? root.lead(scores / visits) : 0;
}

}  // namespace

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

Totals& Totals::operator+=(const Totals& other) {
    visits += other.visits;
    nodes += other.nodes;
    ownership += other.ownership;
    for (const auto& [cell, sum] : other.move_ownership) move_ownership[cell] += sum;
    return *this;
}

Progress progress_of(Edge stem) {
    Progress progress;
    for_each_edge(stem.child(), [&](Edge edge) {
        ++progress.choices;
        const int visits = edge.visits();
        if (visits <= progress.runner_up_visits) return;
        progress.runner_up_visits = visits;
        progress.runner_up_win_rate = edge.win_rate();
        if (visits <= progress.best_visits) return;
        std::swap(progress.best_visits, progress.runner_up_visits);
        std::swap(progress.best_win_rate, progress.runner_up_win_rate);
    });
    return progress;
}

Snapshot snapshot_of(Edge stem, const Root& root, const Totals& totals, Visit visit) {
    const Position& position = root.position();
    const double sign = position.to_move == Color::Black ? 1 : -1;
    const double usual_lead = mean_lead(stem, root);
    Snapshot snapshot{.to_move = position.to_move,
                      .visits = stem.visits(),
                      .playouts = totals.visits * visit.playouts,
                      .nodes = totals.nodes + 1,
                      .ownership = totals.ownership.for_mover(position),
                      .ownership_deviation = totals.ownership.deviation(position)};

    for_each_edge(stem.child(), [&](Edge edge) {
        const double rate = edge.win_rate();
        const int visits = edge.visits();
        snapshot.candidates.push_back(
            {.move = move_at(position.layout, position.to_move, edge.cell()),
             .visits = visits,
             .win_rate = rate,
             .lower_bound = lower_bound(rate, visit.worth * visits),
             .prior = edge.prior(),
             .score_lead = sign * (visits > 0 ? root.lead(edge.scores().mean) : usual_lead),
             .score_deviation = std::sqrt(edge.scores().variance)});
        add_main_line(snapshot.candidates.back(), edge, root);
        const auto owned = totals.move_ownership.find(edge.cell().index());
        if (owned != totals.move_ownership.end()) {
            snapshot.candidates.back().ownership = owned->second.for_mover(position);
            snapshot.candidates.back().ownership_deviation = owned->second.deviation(position);
        }
    });
    // The tree holds its moves in order of prior.
    std::ranges::stable_sort(snapshot.candidates, std::greater{}, &Candidate::visits);
    promote_surest(snapshot.candidates);
    snapshot.win_rate = snapshot.candidates.front().win_rate;
    snapshot.score_lead = snapshot.candidates.front().score_lead;
    return snapshot;
}

}  // namespace hayago::playout
