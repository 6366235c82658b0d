#include "python/native/results.hpp"

#include <nanobind/stl/map.h>
#include <nanobind/stl/string_view.h>

namespace hayago::python {
namespace {

template <class... Fields>
nb::any make(const char* name, Fields&&... fields) {
    const nb::object kind = nb::module_::import_("hayago.results").attr(name);
    return nb::steal<nb::any>(kind(std::forward<Fields>(fields)...).release());
}

template <class Item, class Convert>
nb::list list_of(const std::vector<Item>& items, const Convert& convert) {
    nb::list list;
    for (const Item& item : items) list.append(convert(item));
    return list;
}

nb::any candidate_of(const Candidate& candidate) {
    return make("Candidate", "move"_a = name_of(candidate.move), "visits"_a = candidate.visits,
                "win_rate"_a = candidate.win_rate, "lead"_a = candidate.score_lead,
                "prior"_a = candidate.prior, "line"_a = names_of(candidate.line));
}

nb::any verdict_on(const ReviewedMove& move) {
    return make("ReviewedMove", "number"_a = move.number, "color"_a = to_string(move.move.color),
                "move"_a = name_of(move.move), "points_lost"_a = move.points_lost,
                "grade"_a = to_string(move.grade()), "best_line"_a = names_of(move.best_line),
                "win_rate"_a = move.after.win_rate, "lead"_a = move.after.score_lead);
}

nb::any lesson_of(const Lesson& lesson, Size size) {
    const Explanation explanation = lesson.move.explanation.value_or(Explanation{});
    return make("Lesson", "move"_a = verdict_on(lesson.move), "first"_a = lesson.first,
                "last"_a = lesson.last, "kind"_a = to_string(lesson.cause()),
                "why"_a = lesson.why(size), "marked"_a = names_of(explanation.marked),
                "punishment"_a = names_of(explanation.punishment),
                "is_turning_point"_a = lesson.is_turning_point);
}

}  // namespace

nb::any result_of(const PlayoutResults& results) {
    return make("Playouts", "wins"_a = results.black_wins, "losses"_a = results.white_wins,
                "draws"_a = results.draws, "histogram"_a = results.margins,
                "ownership"_a = array_of(results.ownership));
}

nb::any result_of(const Snapshot& snapshot) {
    std::vector<Candidate> visited = snapshot.candidates;
    const auto is_unvisited = [](const Candidate& candidate) { return candidate.visits == 0; };
    if (!visited.empty()) {
        visited.erase(std::find_if(visited.begin() + 1, visited.end(), is_unvisited),
                      visited.end());
    }
    return make("Analysis", "to_move"_a = to_string(snapshot.to_move), "visits"_a = snapshot.visits,
                "win_rate"_a = snapshot.win_rate, "lead"_a = snapshot.score_lead,
                "candidates"_a = list_of(visited, candidate_of),
                "ownership"_a = array_of(snapshot.ownership));
}

nb::any result_of(const Decision& decision) {
    return make("Decision", "move"_a = decision.move ? name_of(*decision.move) : "resign",
                "analysis"_a = result_of(decision.snapshot));
}

nb::any result_of(const Judgment& judgment) {
    return make("Judgment", "dead"_a = names_of(judgment.marks.dead),
                "seki"_a = names_of(judgment.marks.seki), "score"_a = judgment.score.margin(),
                "is_finished"_a = judgment.is_finished,
                "ownership"_a = array_of(judgment.ownership));
}

nb::any result_of(const Solution& solution) {
    const auto line_of = [](const Refutation& wrong) { return names_of(wrong.line); };
    return make("Solution", "verdict"_a = to_string(solution.verdict), "words"_a = solution.words(),
                "is_proven"_a = solution.is_proven,
                "stones"_a = names_of(solution.stones.value_or(Chain{}).stones),
                "moves"_a = names_of(solution.moves), "line"_a = names_of(solution.line),
                "refutations"_a = list_of(solution.wrong, line_of));
}

nb::any result_of(const Review& review, const std::string& record) {
    const auto explain = [&](const Lesson& lesson) { return lesson_of(lesson, review.size); };
    return make("Review", "terms"_a = to_string(review.terms), "assumed"_a = review.terms.assumed,
                "lessons"_a = list_of(review.lessons(), explain),
                "moves"_a = list_of(review.moves, verdict_on),
                "sgf"_a = nb::bytes{record.data(), record.size()});
}

}  // namespace hayago::python
