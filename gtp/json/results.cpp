#include "gtp/json/results.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <nlohmann/json.hpp>

#include "engine/sgf/values.hpp"
#include "gtp/format/analysis.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp::json {
namespace {

/// To four places, which are always written with a point and no exponent, as Java needs.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

std::vector<std::string> vertex_list(std::span<const Move> moves) {
    std::vector<std::string> list(moves.size());
    std::ranges::transform(moves, list.begin(), vertex);
    return list;
}

/// Turns the mover's values into those of the side that the client asked for.
class Viewpoint {
public:
    explicit Viewpoint(bool is_movers) : sign_{is_movers ? 1.0 : -1.0} {}

    [[nodiscard]] double rate(double rate) const { return rounded(0.5 + sign_ * (rate - 0.5)); }
    [[nodiscard]] double points(double points) const { return rounded(sign_ * points); }
    [[nodiscard]] std::vector<double> ownership(const Grid<float>& owners) const {
        std::vector<double> list;
        for (const float owner : owners) list.push_back(points(std::clamp(owner, -1.F, 1.F)));
        return list;
    }

private:
    double sign_;
};

Value move_info(const Candidate& candidate, const Snapshot& snapshot, const Wishes& wishes,
                Viewpoint view) {
    const std::size_t length = std::min(candidate.line.size(), wishes.longest_line);
    Value info{{"move", vertex(candidate.move)},
               {"order", &candidate - snapshot.candidates.data()},
               {"visits", candidate.visits},
               {"winrate", view.rate(candidate.win_rate)},
               {"lcb", view.rate(candidate.lower_bound)},
               {"prior", candidate.prior},
               {"scoreLead", view.points(candidate.score_lead)},
               {"scoreMean", view.points(candidate.score_lead)},
               {"scoreStdev", rounded(candidate.score_deviation)},
               {"pv", vertex_list(std::span{candidate.line}.first(length))}};
    for (std::size_t i = 0; wishes.line_visits && i < length; ++i) {
        info["pvVisits"].push_back(candidate.steps[i].visits);
    }
    if (wishes.move_ownership) {
        info["ownership"] = view.ownership(candidate.ownership.value_or(snapshot.ownership));
    }
    return info;
}

std::vector<double> policy_list(const Game& game, const Snapshot& snapshot) {
    const Priors priors = priors_of(game, snapshot);
    std::vector<double> list;
    for (const std::optional<double> prior : priors.points) {
        list.push_back(prior ? std::round(*prior * 1e7) / 1e7 : -1);
    }
    list.push_back(priors.pass);
    return list;
}

}  // namespace

std::string result_line(const AnalysisQuery& query, std::size_t turn, const Game& game,
                        const Snapshot& snapshot, bool is_during_search) {
    const Wishes& wishes = query.wishes;
    const Viewpoint view{wishes.viewpoint.value_or(snapshot.to_move) == snapshot.to_move};
    Value moves = Value::array();
    for (const Candidate& candidate : snapshot.candidates) {
        if (candidate.visits == 0 && !moves.empty()) break;
        moves.push_back(move_info(candidate, snapshot, wishes, view));
    }
    Value result{{"id", query.id},
                 {"turnNumber", turn},
                 {"isDuringSearch", is_during_search},
                 {"moveInfos", std::move(moves)},
                 {"rootInfo",
                  {{"currentPlayer", sgf::spell_color(snapshot.to_move)},
                   {"visits", snapshot.visits},
                   {"winrate", view.rate(snapshot.win_rate)},
                   {"scoreLead", view.points(snapshot.score_lead)},
                   {"scoreStdev", rounded(snapshot.candidates.front().score_deviation)}}}};
    if (wishes.ownership) result["ownership"] = view.ownership(snapshot.ownership);
    if (wishes.policy) result["policy"] = policy_list(game, snapshot);
    return line_of(result);
}

std::string no_result_line(const AnalysisQuery& query, std::size_t turn) {
    return line_of(
        {{"id", query.id}, {"turnNumber", turn}, {"isDuringSearch", false}, {"noResults", true}});
}

std::string review_line(std::string_view file, std::size_t number, const sgf::Record& record,
                        const Review& review) {
    Value moves = Value::array();
    for (const ReviewedMove& each : review.moves) {
        moves.push_back({{"number", each.number},
                         {"color", sgf::spell_color(each.move.color)},
                         {"move", vertex(each.move)},
                         {"best", vertex(each.best())},
                         {"best_line", vertex_list(each.best_line)},
                         {"points_lost", rounded(each.points_lost)},
                         {"winrate", rounded(each.after.win_rate)},
                         {"score_lead", rounded(each.after.score_lead)},
                         {"grade", to_string(each.grade())},
                         {"stage", to_string(each.stage)}});
    }
    return line_of({{"file", file},
                    {"game", number},
                    {"black", record.black_player},
                    {"white", record.white_player},
                    {"complete", review.is_complete},
                    {"moves", std::move(moves)}});
}

}  // namespace hayago::gtp::json
