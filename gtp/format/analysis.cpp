#include "gtp/format/analysis.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

double as_fraction(double value) { return std::clamp(value, 0.0, 1.0); }

long in_ten_thousand(double value) { return std::lround(10'000 * as_fraction(value)); }

std::string leela_values(const Candidate& candidate) {
    return fmt::format("winrate {} prior {} lcb {}", in_ten_thousand(candidate.win_rate),
                       in_ten_thousand(candidate.prior), in_ten_thousand(candidate.lower_bound));
}

std::string kata_outcome(double win_rate, double score_lead) {
    return fmt::format("winrate {0:.4f} scoreMean {1:.2f} scoreLead {1:.2f}", as_fraction(win_rate),
                       score_lead);
}

std::string kata_values(const Candidate& candidate) {
    return fmt::format("{} scoreStdev {:.2f} prior {:.4f} lcb {:.4f}",
                       kata_outcome(candidate.win_rate, candidate.score_lead),
                       candidate.score_deviation, as_fraction(candidate.prior),
                       as_fraction(candidate.lower_bound));
}

std::string variation(const Candidate& candidate, std::size_t longest = InfoFormat{}.longest_line) {
    if (candidate.line.empty()) return vertex(candidate.move);
    return vertices(std::span{candidate.line}.first(std::min(candidate.line.size(), longest)));
}

std::string visits_list(std::string_view key, const Candidate& candidate, std::size_t longest) {
    std::string list = fmt::format(" {}", key);
    for (std::size_t i = 0; i < std::min(candidate.steps.size(), longest); ++i) {
        list += fmt::format(" {}", candidate.steps[i].visits);
    }
    return list;
}

std::string ownership_list(std::string_view key, const Grid<float>& owners) {
    return fmt::format(" {} {:.3f}", key, fmt::join(owners, " "));
}

/// A move that was never searched has the values of the position.
Candidate candidate_for(const Snapshot& snapshot, const Move& move) {
    const auto found = std::ranges::find(snapshot.candidates, move, &Candidate::move);
    Candidate chosen = found != snapshot.candidates.end() ? *found : Candidate{.move = move};
    if (chosen.visits == 0) {
        chosen.win_rate = snapshot.win_rate;
        chosen.score_lead = snapshot.score_lead;
    }
    return chosen;
}

/// Such as "B+2.5".
std::string lead_text(const Candidate& candidate) {
    const bool is_blacks = (candidate.score_lead >= 0) == (candidate.move.color == Color::Black);
    return fmt::format("{}+{:.1f}", is_blacks ? 'B' : 'W', std::abs(candidate.score_lead));
}

}  // namespace

Snapshot seen_by(std::optional<Color> viewpoint, Snapshot snapshot) {
    if (viewpoint.value_or(snapshot.to_move) == snapshot.to_move) return snapshot;
    const auto turn = [](auto& values) {
        values.win_rate = 1 - values.win_rate;
        values.score_lead = -values.score_lead;
    };
    const auto turn_owners = [](Grid<float>& owners) {
        for (const Point point : owners.size().points()) owners[point] = -owners[point];
    };
    turn(snapshot);
    turn_owners(snapshot.ownership);
    for (Candidate& candidate : snapshot.candidates) {
        turn(candidate);
        std::ranges::for_each(candidate.steps, turn);
        candidate.lower_bound = 1 - candidate.lower_bound;
        if (candidate.ownership) turn_owners(*candidate.ownership);
    }
    return snapshot;
}

std::span<const Candidate> listed_moves(const Snapshot& snapshot, const InfoFormat& format) {
    if (snapshot.is_blank()) return {};
    const auto visited = static_cast<std::size_t>(std::ranges::count_if(
        snapshot.candidates, [](const Candidate& candidate) { return candidate.visits > 0; }));
    const std::size_t wanted = std::max({visited, format.min_moves, std::size_t{1}});
    return std::span{snapshot.candidates}.first(
        std::min({wanted, format.max_moves, snapshot.candidates.size()}));
}

std::string info_line(const Snapshot& found, const InfoFormat& format) {
    const Snapshot snapshot = seen_by(format.viewpoint, found);
    const auto values = format.dialect == Dialect::KataGo ? kata_values : leela_values;
    std::string line;
    int order = 0;
    for (const Candidate& candidate : listed_moves(snapshot, format)) {
        // The search forbids a cycle, so no game of its own ends with no result.
        line += fmt::format("{}info move {} visits {} {}{} order {} pv {}", line.empty() ? "" : " ",
                            vertex(candidate.move), candidate.visits, values(candidate),
                            format.no_result_value ? " noResultValue 0" : "", order++,
                            variation(candidate, format.longest_line));
        if (format.line_visits) line += visits_list("pvVisits", candidate, format.longest_line);
        if (format.line_edge_visits) {
            line += visits_list("pvEdgeVisits", candidate, format.longest_line);
        }
        if (format.move_ownership) {
            line +=
                ownership_list("movesOwnership", candidate.ownership.value_or(snapshot.ownership));
        }
        if (format.move_ownership_deviation) {
            line += ownership_list("movesOwnershipStdev", candidate.ownership_deviation.value_or(
                                                              snapshot.ownership_deviation));
        }
    }
    if (line.empty()) return line;

    if (format.root_info) {
        line += fmt::format(" rootInfo visits {} {}", snapshot.visits,
                            kata_outcome(snapshot.win_rate, snapshot.score_lead));
    }
    if (format.ownership) line += ownership_list("ownership", snapshot.ownership);
    if (format.ownership_deviation) {
        line += ownership_list("ownershipStdev", snapshot.ownership_deviation);
    }
    return line;
}

Priors priors_of(const Game& game, const Snapshot& snapshot, Whose whose) {
    Priors priors{Grid<std::optional<double>>{game.size()}};
    // The search leaves out suicides and cycles that the rules allow.
    for (const Point point : game.size().points()) {
        if (!game.check({snapshot.to_move, point}, Enforce::Position)) priors.points[point] = 0;
    }
    double total = 0;
    for (const std::vector<Candidate>* moves : {&snapshot.candidates, &snapshot.avoided}) {
        for (const Candidate& candidate : *moves) {
            const std::optional<Point> point = candidate.move.point;
            if (point && !priors.points[*point]) continue;
            total += (point ? *priors.points[*point] : priors.pass) =
                whose == Whose::People ? candidate.human_prior.value_or(0) : candidate.prior;
        }
    }
    if (total == 0) return priors;
    priors.pass /= total;
    for (const Point point : game.size().points()) {
        if (priors.points[point]) *priors.points[point] /= total;
    }
    return priors;
}

std::string move_comment(const Snapshot& snapshot, const Move& move) {
    const Candidate chosen = candidate_for(snapshot, move);
    return fmt::format("Lead {}, win rate {:.1f}%, {} visits.", lead_text(chosen),
                       100 * as_fraction(chosen.win_rate), snapshot.visits);
}

std::string move_summary(const Snapshot& snapshot, const Move& move, Seconds elapsed) {
    const Candidate chosen = candidate_for(snapshot, move);
    const double rate = static_cast<double>(snapshot.playouts) / std::max(elapsed.count(), 1e-3);
    // Lizzie takes any line with an arrow for a stone's, and freezes on a pass.
    const std::string label = move.is_pass() ? "  pass:" : fmt::format("{:>4} ->", vertex(move));
    return fmt::format(
        "{} {:7} (V: {:5.2f}%) (LCB: {:5.2f}%) (N: {:5.2f}%) PV: {}\n"
        "{} visits, {} nodes, {} playouts, {:.0f} n/s, lead {}\n",
        label, chosen.visits, 100 * as_fraction(chosen.win_rate),
        100 * as_fraction(chosen.lower_bound), 100 * as_fraction(chosen.prior), variation(chosen),
        snapshot.visits, snapshot.nodes, snapshot.playouts, rate, lead_text(chosen));
}

}  // namespace hayago::gtp
