#include "playout/player/budget.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace hayago::playout {
namespace {

// The least and the most that a choice may take, in targets.
constexpr double kLeastNeed = 0.125;
constexpr int kExtension = 3;
constexpr std::int64_t kFewestTellingVisits = 12;

/// The time held back from a deadline: the lag at least, and more where it costs little.
Seconds deadline_margin(Seconds deadline, const Pace& pace) {
    return std::max(std::min(deadline * 0.12, Seconds{2}), pace.lag);
}

Seconds safely_within(Seconds deadline, const Pace& pace) {
    return std::max(deadline - deadline_margin(deadline, pace), Seconds::zero());
}

/// One move's share of `time`. The opening gets less than the middle game, where games are won.
/// The divisors follow Ray's: 20 on 9x9, and from 140 down to 60 on 19x19.
Seconds share_of(Seconds time, const Game& game) {
    const double area = game.size().area();
    const double opening_left = (area - 81) / 3.5 - static_cast<double>(game.moves().size());
    return time / (std::max(area / 6, 20.0) + std::max(opening_left, 0.0));
}

/// The moves that we may yet have to make against an opponent who never resigns.
double moves_to_survive(const Game& game) {
    const auto empty_points = std::ranges::count(game.board().grid(), std::optional<Color>{});
    return 20 + static_cast<double>(empty_points) / 2;
}

/// For time that is lost unless it is used now.
Budget fixed_budget(Seconds time) { return {.least = time * 0.75, .target = time, .limit = time}; }

Budget flexible_budget(Seconds target, Seconds limit) {
    return {.target = std::min(target, limit), .limit = std::min(target * kExtension, limit)};
}

/// Absolute time is Fischer time with no increment.
Budget fischer_budget(const Clock& clock, const Game& game, const Pace& pace) {
    const Seconds left = clock.main_left();
    const Seconds gain = clock.control().period - pace.lag;
    const Seconds limit = safely_within(left, pace) / 2;
    if (gain >= Seconds::zero()) return flexible_budget(share_of(left, game) + gain, limit);

    // Every move still to come will lose time to lag, and a game can run far beyond its natural
    // end. If the reserve for that is all we have, we think just a little.
    const Seconds reserve = std::max(-gain * moves_to_survive(game), clock.control().main / 20);
    const Seconds spare = left - reserve;
    return flexible_budget(share_of(std::max(spare, left / 25), game), limit);
}

/// What each move in overtime may take.
Seconds overtime_per_move(const Clock& clock, const Pace& pace) {
    if (clock.control().system == TimeSystem::ByoYomi) {
        return safely_within(clock.period_left(), pace);
    }
    const auto per_stone = [&](Seconds period, int stones) {
        return std::max((safely_within(period, pace) - pace.lag * (stones - 1)) / stones,
                        Seconds::zero());
    };
    // No move takes more than an even share of a whole period. Any run of moves then fits, even
    // if our periods and the referee's do not start together.
    return std::min(per_stone(clock.period_left(), clock.count_left()),
                    per_stone(clock.control().period, clock.control().count));
}

Budget overtime_budget(const Clock& clock, const Game& game, const Pace& pace) {
    const Seconds per_move = overtime_per_move(clock, pace);
    const Seconds main = clock.main_left();
    if (main <= Seconds::zero()) return fixed_budget(per_move);
    return flexible_budget(share_of(main, game) + per_move, main + per_move);
}

/// The search that a choice deserves, in targets: more the more the game is in doubt, and the more
/// visits have gone to other moves than the leader.
double need_of(const Progress& progress) {
    const auto& [leader_visits, win_rate, utility] = progress.leader;
    const double doubt = 4 * win_rate * (1 - win_rate);
    // A slow network's first few visits all go to its favourite, however open the choice.
    const std::int64_t visits = std::max(progress.all_visits, kFewestTellingVisits);
    const double elsewhere = 1 - static_cast<double>(leader_visits) / static_cast<double>(visits);
    const double challenge =
        progress.runner_up.visits > 0 && progress.runner_up.utility > utility ? 2 : 1;
    return 5 * std::pow(std::max(doubt, 0.0), 0.75) * elsewhere * challenge;
}

}  // namespace

bool Budget::is_spent(Seconds elapsed, const Progress& progress) const {
    if (elapsed >= limit || progress.choices <= 1) return true;
    if (elapsed < std::max(least, kLeastNeed * target) || progress.visits == 0) return false;
    // Visits that were kept from earlier searches count as time spent.
    return elapsed * progress.all_visits / progress.visits >= need_of(progress) * target;
}

std::int64_t VisitBudget::limit() const {
    return kExtension * std::clamp<std::int64_t>(target, 0, std::numeric_limits<int>::max());
}

bool VisitBudget::is_spent(const Progress& progress) const {
    const auto as_time = [](std::int64_t visits) { return Seconds{static_cast<double>(visits)}; };
    return flexible_budget(as_time(target), as_time(limit()))
        .is_spent(as_time(progress.visits), progress);
}

Effort effort_within(Seconds time, Size size) {
    // Several times what each takes on an idle core.
    constexpr Seconds kPerPointOfPlayout{1e-6};
    constexpr Seconds kPerPosition{1e-5};
    const auto affordable = [&](int most, Seconds each) {
        return static_cast<int>(std::clamp<double>(time / 2 / each, most / 16.0, most));
    };
    constexpr Effort kFull;
    return {.playouts = affordable(kFull.playouts, kPerPointOfPlayout * size.area()),
            .positions = affordable(kFull.positions, kPerPosition)};
}

bool can_afford_katago(const Settings& settings, Size size, Seconds time) {
    // About half of what each kernel does on an idle core.
    constexpr std::array kProductsInSecond{8e9, 25e9, 50e9};
    const katago::Model* const model = katago_model(settings);
    if (model == nullptr) return true;
    const double products =
        size.area() * (model->products_for_point + size.area() * model->products_for_pair);
    return time.count() * kProductsInSecond.at(static_cast<std::size_t>(settings.kernel)) >=
           2 * products;
}

Budget plan_budget(const Clock& clock, const Game& game, const Pace& pace) {
    const TimeControl& control = clock.control();
    if (control.system == TimeSystem::Unlimited) {
        return pace.flexible_time ? flexible_budget(pace.per_move, 2 * pace.per_move)
                                  : fixed_budget(pace.per_move);
    }

    const bool has_overtime =
        control.system == TimeSystem::Canadian || control.system == TimeSystem::ByoYomi;
    const Budget budget =
        has_overtime ? overtime_budget(clock, game, pace) : fischer_budget(clock, game, pace);
    const Seconds cap = std::min(pace.longest, safely_within(control.most_per_move, pace));
    return {.least = std::min(budget.least, cap * 0.75),
            .target = std::min(budget.target, cap),
            .limit = std::min(budget.limit, cap)};
}

}  // namespace hayago::playout
