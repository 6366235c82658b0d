#include "playout/search/report.hpp"

#include <algorithm>
#include <cmath>

namespace hayago::playout {
namespace {

constexpr std::size_t kLongestLine = 30;

std::vector<Move> main_line(Edge edge, const Problem& problem) {
    std::vector<Move> line;
    while (edge.node != nullptr && line.size() < kLongestLine) {
        line.push_back(move_at(problem.root().layout, problem.mover_at(line.size()), edge.cell()));
        Node* replies = edge.child();
        edge = {};
        int most_visits = 1;  // A move tried only once says nothing.
        for_each_edge(replies, [&](Edge reply) {
            if (reply.visits() <= most_visits) return;
            most_visits = reply.visits();
            edge = reply;
        });
    }
    return line;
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

}  // namespace

Progress progress_of(Edge root) {
    Progress progress;
    for_each_edge(root.child(), [&](Edge edge) {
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

Snapshot snapshot_of(Edge root, const Problem& problem, const Observations& seen) {
    const Position& position = problem.root();
    const double sign = position.to_move == Color::Black ? 1 : -1;
    const double lead = seen.lead.value_or(0);
    Snapshot snapshot{.to_move = position.to_move,
                      .visits = root.visits(),
                      .nodes = seen.nodes + 1,
                      .ownership = Grid<float>{position.size}};

    for_each_edge(root.child(), [&](Edge edge) {
        const double rate = edge.win_rate();
        const int visits = edge.visits();
        snapshot.candidates.push_back(
            {.move = move_at(position.layout, position.to_move, edge.cell()),
             .visits = visits,
             .win_rate = rate,
             .lower_bound = lower_bound(rate, visits),
             .prior = edge.prior(),
             .score_lead = sign * seen.lead_after[edge.cell()].value_or(lead),
             .line = main_line(edge, problem)});
    });
    // The tree holds its moves in order of prior.
    std::ranges::stable_sort(snapshot.candidates, std::greater{}, &Candidate::visits);
    promote_surest(snapshot.candidates);
    snapshot.win_rate = snapshot.candidates.front().win_rate;
    snapshot.score_lead = snapshot.candidates.front().score_lead;

    const double per_sample = sign / std::max(seen.owner_samples, 1);
    for (const Point point : position.size.points()) {
        snapshot.ownership[point] =
            static_cast<float>(per_sample * seen.owners[position.layout.cell(point)]);
    }
    return snapshot;
}

}  // namespace hayago::playout
