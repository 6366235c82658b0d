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

std::string variation(const Candidate& candidate) {
    return candidate.line.empty() ? vertex(candidate.move) : vertices(candidate.line);
}

std::string ownership_list(std::string_view key, const Grid<float>& owners) {
    return fmt::format(" {} {:.3f}", key, fmt::join(owners, " "));
}

template <class Spell>
std::string rows_of(Size size, const Spell& spell) {
    std::string rows;
    for (const Point point : size.points()) {
        rows.append(spell(point)).append(point.col + 1 == size.width ? "\n" : " ");
    }
    return rows;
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
        if (format.line_visits) {
            line += " pvVisits";
            for (const LineStep& step : candidate.steps) line += fmt::format(" {}", step.visits);
        }
        if (format.move_ownership) {
            line +=
                ownership_list("movesOwnership", candidate.ownership.value_or(snapshot.ownership));
        }
    }
    if (line.empty()) return line;

    if (format.root_info) {
        line += fmt::format(" rootInfo visits {} {}", snapshot.visits,
                            kata_outcome(snapshot.win_rate, snapshot.score_lead));
    }
    if (format.ownership) line += ownership_list("ownership", snapshot.ownership);
    return line;
}

Priors priors_of(const Game& game, const Snapshot& snapshot) {
    Priors priors{Grid<std::optional<double>>{game.size()}};
    for (const Candidate& candidate : snapshot.candidates) {
        if (candidate.move.point) priors.points[*candidate.move.point] = candidate.prior;
        if (!candidate.move.point) priors.pass = candidate.prior;
    }
    // The search leaves out what it was told to avoid, and suicides.
    for (const Point point : game.size().points()) {
        if (!priors.points[point] && !game.check({snapshot.to_move, point}, Enforce::Position)) {
            priors.points[point] = 0;
        }
    }
    return priors;
}

std::string raw_network_text(const Game& game, const Snapshot& snapshot, int symmetry) {
    const double sign = snapshot.to_move == Color::White ? 1 : -1;
    const double win_rate = 0.5 + sign * (snapshot.win_rate - 0.5);
    const Priors priors = priors_of(game, snapshot);
    const auto prior = [&](Point point) {
        const std::optional<double> value = priors.points[point];
        return value ? fmt::format("{:.6f}", *value) : "NAN";
    };
    const auto owner = [&](Point point) {
        return fmt::format("{:.4f}", sign * snapshot.ownership[point]);
    };
    return fmt::format(
        "symmetry {}\nwhiteWin {:.4f}\nwhiteLoss {:.4f}\nwhiteLead {:.2f}\npolicy\n{}"
        "policyPass {:.6f}\nwhiteOwnership\n{}",
        symmetry, win_rate, 1 - win_rate, sign * snapshot.score_lead, rows_of(game.size(), prior),
        priors.pass, rows_of(game.size(), owner));
}

std::string move_summary(const Snapshot& snapshot, const Move& move, Seconds elapsed) {
    const auto found = std::ranges::find(snapshot.candidates, move, &Candidate::move);
    const Candidate chosen = found != snapshot.candidates.end()
                                 ? *found
                                 : Candidate{.move = move, .win_rate = snapshot.win_rate};
    const double rate = static_cast<double>(snapshot.playouts) / std::max(elapsed.count(), 1e-3);
    // Lizzie takes any line with an arrow for a stone's, and freezes on a pass.
    const std::string label = move.is_pass() ? "  pass:" : fmt::format("{:>4} ->", vertex(move));
    return fmt::format(
        "{} {:7} (V: {:5.2f}%) (LCB: {:5.2f}%) (N: {:5.2f}%) PV: {}\n"
        "{} visits, {} nodes, {} playouts, {:.0f} n/s\n",
        label, chosen.visits, 100 * as_fraction(chosen.win_rate),
        100 * as_fraction(chosen.lower_bound), 100 * as_fraction(chosen.prior), variation(chosen),
        snapshot.visits, snapshot.nodes, snapshot.playouts, rate);
}

}  // namespace hayago::gtp
