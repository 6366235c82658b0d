#include "gtp/format/glance.hpp"

#include <fmt/core.h>

#include "gtp/format/analysis.hpp"

namespace hayago::gtp {
namespace {

double for_white(Color mover, double value) { return mover == Color::White ? value : -value; }

template <class Spell>
std::string rows_of(Size size, const Spell& spell) {
    std::string rows;
    for (const Point point : size.points()) {
        rows.append(spell(point)).append(point.col + 1 == size.width ? "\n" : " ");
    }
    return rows;
}

std::string boards_text(const Priors& priors, Color mover, const Grid<float>& ownership) {
    const auto prior = [&](Point point) {
        const std::optional<double> value = priors.points[point];
        return value ? fmt::format("{:.6f}", *value) : "NAN";
    };
    const auto owner = [&](Point point) {
        return fmt::format("{:.4f}", for_white(mover, ownership[point]));
    };
    return fmt::format("policy\n{}policyPass {:.6f}\nwhiteOwnership\n{}",
                       rows_of(ownership.size(), prior), priors.pass,
                       rows_of(ownership.size(), owner));
}

/// `between` comes after the result, and `score` names the mean.
std::string glance_text(const Glance& glance, int symmetry, std::string_view between,
                        std::string_view score) {
    const bool is_white = glance.to_move == Color::White;
    return fmt::format(
        "symmetry {0}\nwhiteWin {1:.6f}\nwhiteLoss {2:.6f}\nnoResult {3:.6f}\n{4}{5} {6:.3f}\n"
        "{5}Sq {7:.3f}\nshorttermWinlossError {8:.3f}\nshorttermScoreError {9:.3f}\n{10}",
        symmetry, is_white ? glance.win : glance.loss, is_white ? glance.loss : glance.win,
        glance.no_result, between, score, for_white(glance.to_move, glance.score),
        glance.score * glance.score + glance.score_deviation * glance.score_deviation,
        glance.result_error.value_or(-1), glance.score_error.value_or(-1),
        boards_text({glance.policy, glance.pass}, glance.to_move, glance.ownership));
}

}  // namespace

std::string raw_network_text(const Game& game, const Snapshot& snapshot, int symmetry) {
    const double win_rate = 0.5 + for_white(snapshot.to_move, snapshot.win_rate - 0.5);
    return fmt::format(
        "symmetry {}\nwhiteWin {:.4f}\nwhiteLoss {:.4f}\nwhiteLead {:.2f}\n{}", symmetry, win_rate,
        1 - win_rate, for_white(snapshot.to_move, snapshot.score_lead),
        boards_text(priors_of(game, snapshot), snapshot.to_move, snapshot.ownership));
}

std::string raw_network_text(const Glance& glance, int symmetry) {
    return glance_text(glance, symmetry,
                       fmt::format("whiteLead {:.3f}\n", for_white(glance.to_move, glance.lead)),
                       "whiteScoreSelfplay");
}

std::string raw_human_text(const Glance& glance, int symmetry) {
    return glance_text(glance, symmetry, "", "whiteScore");
}

}  // namespace hayago::gtp
