// Reads a graph, which may be growing, into what callers see.

#include <algorithm>
#include <cmath>
#include <functional>

#include "playout/search/graph.hpp"

namespace hayago::playout {
namespace {

/// A move needs this share of the leader's visits to be played in its place.
constexpr float kLeastShare = 0.15F;
/// A few visits that agree may do so by chance. This is added to their variance, over their number.
constexpr float kDoubt = 0.04F;

/// A move of the root.
struct Option {
    Node::Edge edge;
    Value value;
};

Node::Edge most_visited(const Node& node) {
    const std::scoped_lock lock{node.lock};
    return node.edges.empty() ? Node::Edge{}
                              : std::ranges::max(node.edges, {}, &Node::Edge::visits);
}

void add_main_line(Candidate& candidate, Node::Edge edge, const Subject& subject) {
    const Root& root = subject.root();
    const Color color = candidate.move.color;
    candidate.line = {candidate.move};
    candidate.steps = {{edge.visits, candidate.win_rate, candidate.score_lead}};
    std::vector<std::uint64_t> positions;
    while (edge.visits > 0 && candidate.line.size() < kLongestReportedLine) {
        positions.push_back(edge.child->repetition_key);
        edge = most_visited(*edge.child);
        if (edge.visits <= 1) break;  // A move tried only once says nothing.
        // After a long cycle, a move may have been legal only on the line that first tried it.
        const std::uint64_t position = edge.child->repetition_key;
        if (!edge.cell().is_none() &&
            (subject.has_occurred(position) || std::ranges::count(positions, position) > 0)) {
            break;
        }
        const Value value = edge.child->value.load();
        candidate.line.push_back(
            move_at(subject.layout(), root.mover_at(candidate.line.size()), edge.cell()));
        candidate.steps.push_back(
            {edge.visits, value.win_rate_for(color), sign_for(color) * root.lead(value.score)});
    }
}

/// By visits, and then by prior. An untried move has the root's own value.
std::vector<Option> options_at(const Node& root) {
    std::vector<Option> options;
    std::vector<RatedMove> untried;
    const std::scoped_lock lock{root.lock};
    options.reserve(root.edges.size());
    const Value usual{.win_rate = root.value.load().win_rate, .score = root.value.load().score};
    for (const Node::Edge& edge : root.edges) {
        options.push_back({edge, edge.visits > 0 ? edge.child->value.load() : usual});
    }
    if (root.has_untried_move()) options.push_back({root.next, usual});
    root.untried.unpack(untried);
    for (const auto [cell, prior] : untried) {
        options.push_back(
            {{.cell_index = static_cast<std::int16_t>(cell.index()), .prior = packed(prior)},
             usual});
    }
    std::ranges::stable_sort(options, std::greater{}, [](const Option& option) {
        return std::pair{option.edge.visits, option.edge.prior};
    });
    return options;
}

/// Visits lag behind a discovery, so the well searched move that is surely best goes to the front.
void promote_surest(std::vector<Option>& options, Color mover, const Puct& puct, float caution) {
    const auto hopeful = std::ranges::find_if(
        options, [&](const Option& option) { return option.value.ceiling_for(mover) > 0; });
    const auto leader = hopeful == options.end() ? options.begin() : hopeful;
    const float fewest_visits = kLeastShare * static_cast<float>(leader->edge.visits);
    const auto sure_utility = [&](const Option& option) -> std::optional<float> {
        const Value& value = option.value;
        const bool is_searched = static_cast<float>(option.edge.visits) >= fewest_visits;
        if (option.edge.visits == 0 || (!is_searched && value.floor_for(mover) == 0)) return {};
        const auto visits = static_cast<float>(std::max(value.visits, option.edge.visits));
        const float error = std::sqrt((value.variance + kDoubt / visits) / visits);
        const float at_risk = value.win_rate_for(mover) - value.floor_for(mover);
        // A lost game still has points to lose.
        const float most_loss =
            value.floor_for(mover) > 0 || value.ceiling_for(mover) == 0 ? at_risk : 1;
        return puct.utility_for(mover, value) - std::min(caution * error, most_loss);
    };
    const auto best = std::ranges::max_element(options, {}, sure_utility);
    std::rotate(options.begin(), best, best + 1);
}

}  // namespace

std::int64_t Graph::visits() const {
    const Value value = root_->value.load();
    return value.visits - root_->own.visits;
}

Progress Graph::progress(const Subject& subject) const {
    const Color mover = subject.task().to_move;
    const std::scoped_lock lock{root_->lock};
    Progress progress;
    for (const Node::Edge& edge : root_->edges) {
        const Value value = edge.child->value.load();
        progress.add_move(edge.visits, value.win_rate_for(mover), puct_.utility_for(mover, value));
    }
    progress.choices = root_choices_;
    return progress;
}

std::vector<Candidate> Graph::candidates(const Subject& subject) const {
    const Color mover = subject.task().to_move;
    const Tuning& tuning = factory_.tuning();
    std::vector<Option> options = options_at(*root_);
    promote_surest(options, mover, puct_, tuning.caution);

    std::vector<Candidate> candidates;
    for (const auto& [edge, value] : options) {
        const double win_rate = value.win_rate_for(mover);
        const double evidence = static_cast<double>(tuning.visit_worth) * edge.visits;
        candidates.push_back({.move = move_at(subject.layout(), mover, edge.cell()),
                              .visits = edge.visits,
                              .win_rate = win_rate,
                              .lower_bound = std::max<double>(wilson_bound(win_rate, evidence),
                                                              value.floor_for(mover)),
                              .prior = unpacked(edge.prior),
                              .score_lead = sign_for(mover) * subject.root().lead(value.score),
                              .score_deviation = std::sqrt(value.score_variance)});
        add_main_line(candidates.back(), edge, subject);
    }
    return candidates;
}

}  // namespace hayago::playout
