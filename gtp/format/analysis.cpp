#include "gtp/format/analysis.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

using playout::Candidate;
using playout::Snapshot;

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
    return fmt::format("{} prior {:.4f} lcb {:.4f}",
                       kata_outcome(candidate.win_rate, candidate.score_lead),
                       as_fraction(candidate.prior), as_fraction(candidate.lower_bound));
}

std::string variation(const Candidate& candidate) {
    return candidate.line.empty() ? vertex(candidate.move) : vertices(candidate.line);
}

}  // namespace

std::vector<Candidate> moves_worth_showing(const Snapshot& snapshot, const InfoFormat& format) {
    std::vector<Candidate> shown;
    for (const Candidate& candidate : snapshot.candidates) {
        const bool is_well_searched =
            candidate.visits >= std::max<std::int64_t>(snapshot.candidates[0].visits / 100, 20);
        const bool is_wanted = shown.empty() || shown.size() < format.min_moves || is_well_searched;
        if (!is_wanted || shown.size() == format.max_moves) break;
        shown.push_back(candidate);
    }
    return shown;
}

std::string info_line(const Snapshot& snapshot, const InfoFormat& format) {
    const auto values = format.dialect == Dialect::KataGo ? kata_values : leela_values;
    std::string line;
    int order = 0;
    for (const Candidate& candidate : moves_worth_showing(snapshot, format)) {
        line += fmt::format("{}info move {} visits {} {} order {} pv {}", line.empty() ? "" : " ",
                            vertex(candidate.move), candidate.visits, values(candidate), order++,
                            variation(candidate));
    }
    if (line.empty()) return line;

    if (format.root_info) {
        line += fmt::format(" rootInfo visits {} {}", snapshot.visits,
                            kata_outcome(snapshot.win_rate, snapshot.score_lead));
    }
    if (format.ownership) {
        line += " ownership";
        for (const float owner : snapshot.ownership) line += fmt::format(" {:.3f}", owner);
    }
    return line;
}

std::string move_summary(const Snapshot& snapshot, const Move& move, playout::Seconds elapsed) {
    const auto found = std::ranges::find(snapshot.candidates, move, &Candidate::move);
    const Candidate chosen = found != snapshot.candidates.end()
                                 ? *found
                                 : Candidate{.move = move, .win_rate = snapshot.win_rate};
    const double rate = static_cast<double>(snapshot.playouts) / std::max(elapsed.count(), 1e-3);
    return fmt::format(
        "{:>4} -> {:7} (V: {:5.2f}%) (LCB: {:5.2f}%) (N: {:5.2f}%) PV: {}\n"
        "{} visits, {} nodes, {} playouts, {:.0f} n/s\n",
        vertex(move), chosen.visits, 100 * as_fraction(chosen.win_rate),
        100 * as_fraction(chosen.lower_bound), 100 * as_fraction(chosen.prior), variation(chosen),
        snapshot.visits, snapshot.nodes, snapshot.playouts, rate);
}

}  // namespace hayago::gtp
