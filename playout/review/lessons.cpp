// Which of a game's flaws are one lesson, and which lessons are worth telling.

#include "playout/review/lessons.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "playout/core/position.hpp"

namespace hayago {
namespace {

using playout::sign_for;

constexpr std::size_t kFewestLessons = 3;
constexpr std::size_t kMostLessons = 12;
/// A further lesson must have this share of the weight of the first few.
constexpr double kShareOfWeightiest = 0.5;
constexpr double kWeightOnceDecided = 0.2;
constexpr std::ptrdiff_t kLongestGap = 40;
/// The point is still there after each miss, so each further one counts for this much less.
constexpr double kWeightOfRepeat = 0.7;
/// Where both players miss one point alike, the lesson is for the one who paid for it.
constexpr double kWeightOfLoser = 1.1;

double lead_of_mover(const ReviewedMove& move) {
    return sign_for(move.move.color) * move.after.score_lead;
}

Color loser_of(const Review& review) {
    return review.moves.back().after.score_lead < 0 ? Color::Black : Color::White;
}

double weight_of(const ReviewedMove& move, const Review& review) {
    const double lead = lead_of_mover(move);
    return weight_of_fall(lead + move.points_lost, lead, review.size) *
           (move.move.color == loser_of(review) ? kWeightOfLoser : 1);
}

struct Weighed {
    Lesson lesson;
    double weight = 0;
};

/// `gap` is the number of moves since the last one that missed it.
bool miss_one_point(const ReviewedMove& worst, const ReviewedMove& move, std::ptrdiff_t gap) {
    const std::optional<Point> one = worst.best().point;
    const std::optional<Point> other = move.best().point;
    if (one == other) return gap <= kLongestGap;
    // The best way to take a point shifts a little with the player, and with the moves near it.
    return one && other && steps_between(*one, *other) <= (gap <= 4 ? 2 : 1) && gap <= 12;
}

/// The lesson of the flaw with that index, which takes in those before and after that miss its
/// point.
Weighed gather_around(std::ptrdiff_t index, const Review& review, std::vector<bool>& is_untold) {
    const std::vector<ReviewedMove>& moves = review.moves;
    const ReviewedMove& worst = moves[index];
    Lesson lesson{.move = worst, .first = worst.number, .last = worst.number};
    std::vector<double> weights{weight_of(worst, review)};
    is_untold[index] = false;
    for (const std::ptrdiff_t step : {-1, 1}) {
        std::ptrdiff_t gap = 1;
        for (std::ptrdiff_t i = index + step; i >= 0 && i < std::ssize(moves) && gap <= kLongestGap;
             i += step, ++gap) {
            if (!is_untold[i] || !miss_one_point(worst, moves[i], gap)) continue;
            is_untold[i] = false;
            weights.push_back(weight_of(moves[i], review));
            gap = 0;
            (step < 0 ? lesson.first : lesson.last) = moves[i].number;
            ++(moves[i].move.color == worst.move.color ? lesson.misses : lesson.misses_of_opponent);
        }
    }
    std::ranges::sort(weights);
    double weight = 0;
    for (const double next : weights) weight = next + kWeightOfRepeat * weight;
    return {std::move(lesson), weight};
}

std::vector<Weighed> gather(const Review& review, double least_loss) {
    std::vector<bool> is_untold;
    std::vector<std::pair<double, std::ptrdiff_t>> flaws;
    for (const ReviewedMove& move : review.moves) {
        flaws.emplace_back(weight_of(move, review), std::ssize(is_untold));
        is_untold.push_back(move.points_lost >= least_loss);
    }
    std::ranges::stable_sort(flaws, std::greater{}, [](const auto& flaw) { return flaw.first; });
    std::vector<Weighed> all;
    for (const auto& [weight, index] : flaws) {
        if (is_untold[index]) all.push_back(gather_around(index, review, is_untold));
    }
    return all;
}

std::vector<Weighed> weigh_all(const Review& review) {
    if (review.moves.empty()) return {};
    std::vector<Weighed> all = gather(review, 2);
    if (all.size() < kFewestLessons) all = gather(review, 1);
    std::ranges::stable_sort(all, std::greater{}, &Weighed::weight);

    // The game did not turn on a move that was played when it was long lost, or still long won.
    const double long_lead = std::sqrt(review.size.area()) / 2;
    const auto turn = std::ranges::find_if(all, [&](const Weighed& each) {
        const ReviewedMove& move = each.lesson.move;
        return move.move.color == loser_of(review) && move.grade() != Grade::Sound &&
               lead_of_mover(move) + move.points_lost > -long_lead &&
               lead_of_mover(move) < long_lead;
    });
    if (turn != all.end()) {
        turn->lesson.is_turning_point = true;
        std::rotate(all.begin(), turn, turn + 1);
    }
    return all;
}

}  // namespace

double weight_of_fall(double lead_before, double lead_after, Size size) {
    // Among amateurs, a lead of the board's side is seldom lost.
    const double side = std::sqrt(size.area());
    return std::lerp(side * (std::tanh(lead_before / side) - std::tanh(lead_after / side)),
                     lead_before - lead_after, kWeightOnceDecided);
}

std::vector<Lesson> missed_points(const Review& review) {
    std::vector<Lesson> lessons;
    for (Weighed& each : weigh_all(review)) lessons.push_back(std::move(each.lesson));
    return lessons;
}

std::vector<Lesson> Review::lessons() const {
    std::vector<Lesson> chosen;
    double first_weights = 0;
    for (auto& [lesson, weight] : weigh_all(*this)) {
        if (chosen.size() < kFewestLessons) {
            first_weights += weight / kFewestLessons;
        } else if (chosen.size() == kMostLessons || weight < kShareOfWeightiest * first_weights) {
            break;
        }
        chosen.push_back(std::move(lesson));
    }
    return chosen;
}

}  // namespace hayago
