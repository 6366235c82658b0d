// Reads a tree, which may be growing, into what callers see.

#include <algorithm>
#include <cmath>
#include <functional>

#include "playout/rave/tree.hpp"

namespace hayago::playout::rave {
namespace {

void add_main_line(Candidate& candidate, Edge edge, const Root& root) {
    std::vector<Move>& line = candidate.line;
    while (edge.node != nullptr && line.size() < kLongestReportedLine) {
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
double mean_lead(Node* first, const Root& root) {
    double scores = 0;
    double visits = 0;
    for_each_edge(first, [&](Edge edge) {
        const double count = edge.visits();
        scores += count * edge.scores().mean;
        visits += count;
    });
    return visits > 0 ? root.lead(scores / visits) : 0;
}

}  // namespace

Progress RaveTree::progress(const Subject& /*subject*/) const {
    Progress progress;
    for_each_edge(root_edge().child(), [&](Edge edge) {
        progress.add_move(edge.visits(), edge.win_rate(), edge.win_rate());
    });
    return progress;
}

std::vector<Candidate> RaveTree::candidates(const Subject& subject) const {
    const Root& root = subject.root();
    const Color mover = subject.task().to_move;
    const double usual_lead = mean_lead(root_edge().child(), root);
    std::vector<Candidate> candidates;
    for_each_edge(root_edge().child(), [&](Edge edge) {
        const double rate = edge.win_rate();
        const int visits = edge.visits();
        candidates.push_back(
            {.move = move_at(subject.layout(), mover, edge.cell()),
             .visits = visits,
             .win_rate = rate,
             .lower_bound = wilson_bound(rate, visits),
             .prior = edge.prior(),
             .score_lead =
                 sign_for(mover) * (visits > 0 ? root.lead(edge.scores().mean) : usual_lead),
             .score_deviation = std::sqrt(edge.scores().variance)});
        add_main_line(candidates.back(), edge, root);
    });
    // The tree holds its moves in order of prior.
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::visits);
    promote_surest(candidates);
    return candidates;
}

}  // namespace hayago::playout::rave
