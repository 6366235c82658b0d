// A lesson in words. Each sentence says only what its explanation has measured.

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <string>

#include <hayago/review.hpp>

#include "playout/review/lessons.hpp"
#include "playout/solve/problem_tree.hpp"

namespace hayago {
namespace {

using playout::name_of;

constexpr std::size_t kHeartOfArea = 8;

std::string name_of(const Move& move) { return move.point ? to_string(*move.point) : "a pass"; }

std::string place_of(const std::vector<Point>& points, Size size) {
    constexpr std::array kPlaces{"in the lower left", "at the bottom", "in the lower right",
                                 "on the left",       "in the centre", "on the right",
                                 "in the upper left", "at the top",    "in the upper right"};
    const auto third = [&](int Point::*line, int lines) {
        double sum = 0;
        for (const Point point : points) sum += point.*line + 0.5;
        return std::clamp(static_cast<int>(3 * sum / static_cast<double>(points.size()) / lines), 0,
                          2);
    };
    return kPlaces.at(3 * third(&Point::row, size.height) + third(&Point::col, size.width));
}

/// The parts of a sentence about one move.
struct Phrases {
    Phrases(const ReviewedMove& move, const Explanation& found, Size size)
        : us{name_of(move.move.color)},
          them{name_of(opponent(move.move.color))},
          played{name_of(move.move)},
          best{name_of(move.best())},
          is_one{found.marked.size() == 1},
          it{is_one ? "it" : "them"},
          stones{"'s " + (is_one ? "stone" : std::to_string(found.marked.size()) + " stones") +
                 " at " + to_string(found.marked.front())},
          pair{"'s stones at " + to_string(found.marked.front()) + " and " +
               to_string(found.marked.back())},
          points{std::to_string(std::lround(std::clamp(found.swing, 2.0, 2.0 * size.area()))) +
                 " points " + place_of(found.marked, size)} {
        const std::optional<Point> answer =
            found.punishment.empty() ? std::nullopt : found.punishment.front().point;
        const auto is_near = [&](Point point) { return steps_between(point, *answer) <= 2; };
        if (answer && std::ranges::any_of(found.marked, is_near)) reply = to_string(*answer);
        const std::optional<Point> better = move.best().point;
        // An area may sprawl, and only the points that change most say where its loss lies.
        const std::size_t telling = found.cause == Cause::Area ? kHeartOfArea : found.marked.size();
        is_best_near = better && std::ranges::any_of(found.marked | std::views::take(telling),
                                                     [&](Point point) {
                                                         return steps_between(point, *better) <= 3;
                                                     });
    }

    /// A move elsewhere may only have put the loss off.
    [[nodiscard]] std::string remedy(const std::string& deed) const {
        return best + (is_best_near ? " would have " + deed : " was better") + '.';
    }

    /// A reply elsewhere says nothing of the cause.
    [[nodiscard]] std::string after() const {
        return "After " + played + (reply.empty() ? "" : " and " + them + "'s " + reply) + ", ";
    }

    std::string us;
    std::string them;
    std::string played;
    std::string best;
    bool is_one;
    std::string it;
    std::string stones;
    std::string pair;
    std::string points;
    std::string reply;
    bool is_best_near = false;
};

std::string cause_in_words(const ReviewedMove& move, Size size) {
    const std::string better = name_of(move.best()) + " was better than " + name_of(move.move);
    if (!move.explanation) return better + '.';
    if (move.explanation->cause == Cause::Unclear || move.explanation->marked.empty()) {
        return better + ", but the cause is unclear: no one group or area accounts for it.";
    }
    const Phrases say{move, *move.explanation, size};
    switch (move.explanation->cause) {
        case Cause::Death:
            return say.after() + say.us + say.stones + (say.is_one ? " dies" : " die") + "; " +
                   say.remedy("saved " + say.it);
        case Cause::Escape:
            return say.after() + say.them + say.stones + (say.is_one ? " gets" : " get") +
                   " away; " + say.remedy("killed " + say.it);
        case Cause::WeakGroup:
            return say.after() + say.us + say.stones + (say.is_one ? " is" : " are") +
                   " in more danger; " + say.remedy("helped " + say.it);
        case Cause::MissedAttack:
            return say.after() + say.them + say.stones + (say.is_one ? " is" : " are") +
                   " much safer; " + say.remedy("put " + say.it + " under attack");
        case Cause::Cut:
            return say.after() + say.us + say.pair + " are cut apart; " + say.best + " was better.";
        case Cause::MissedCut:
            return say.best + " would have cut " + say.them + say.pair + " apart; " + say.played +
                   " misses that.";
        case Cause::SmallMove:
            return say.played + " is small, while about " + say.points + " are at stake; " +
                   say.best + " was the big move.";
        default:
            return say.after() + "about " + say.points + " swing to " + say.them + "; " +
                   say.remedy("kept them");
    }
}

std::string times_in_words(int count) {
    if (count <= 2) return count == 1 ? "once" : "twice";
    return std::to_string(count) + " times";
}

}  // namespace

std::string Lesson::why(Size size) const {
    std::string text = cause_in_words(move, size);
    if (text.starts_with('a')) text.front() = 'A';  // Of a pass.
    if (first == last) return text;
    text += " From move " + std::to_string(first) + " to " + std::to_string(last) + ", " +
            name_of(color()) + " missed this spot " + times_in_words(misses);
    if (misses_of_opponent == 0) return text + '.';
    return text + " and " + name_of(opponent(color())) + ' ' + times_in_words(misses_of_opponent) +
           '.';
}

}  // namespace hayago
