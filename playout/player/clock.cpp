#include <hayago/clock.hpp>

#include <algorithm>

namespace hayago {

Seconds steady_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

TimeControl TimeControl::absolute(Seconds main) {
    if (main <= Seconds::zero()) return {};
    return {.system = TimeSystem::Absolute, .main = main};
}

TimeControl TimeControl::canadian(Seconds main, Seconds period, int stones) {
    if (period <= Seconds::zero() || stones <= 0) return absolute(main);
    return {.system = TimeSystem::Canadian, .main = main, .period = period, .count = stones};
}

TimeControl TimeControl::byo_yomi(Seconds main, Seconds period, int periods) {
    if (period <= Seconds::zero() || periods <= 0) return absolute(main);
    return {.system = TimeSystem::ByoYomi, .main = main, .period = period, .count = periods};
}

TimeControl TimeControl::fischer(Seconds main, Seconds increment) {
    if (increment <= Seconds::zero()) return absolute(main);
    return {.system = TimeSystem::Fischer, .main = main, .period = increment};
}

Clock::Clock(const TimeControl& control)
    : control_{control},
      main_left_{control.main},
      period_left_{control.period},
      count_left_{control.count} {}

void Clock::spend(Seconds time) {
    if (control_.system == TimeSystem::Unlimited) return;
    if (time > control_.most_per_move) has_run_out_ = true;

    const Seconds overtime = std::max(time - main_left_, Seconds::zero());
    main_left_ = std::max(main_left_ - time, Seconds::zero());
    if (overtime > Seconds::zero()) {
        switch (control_.system) {
            case TimeSystem::Canadian: spend_canadian(overtime); break;
            case TimeSystem::ByoYomi: spend_byo_yomi(overtime); break;
            default: has_run_out_ = true;
        }
    }
    if (control_.system == TimeSystem::Fischer) {
        main_left_ = std::min(main_left_ + control_.period, control_.most_saved);
    }
}

void Clock::spend_canadian(Seconds time) {
    if (time > period_left_) has_run_out_ = true;
    period_left_ = std::max(period_left_ - time, Seconds::zero());
    if (--count_left_ == 0) {
        period_left_ = control_.period;
        count_left_ = control_.count;
    }
}

void Clock::spend_byo_yomi(Seconds time) {
    while (time > period_left_ && count_left_ > 1) {
        time -= period_left_;
        period_left_ = control_.period;
        --count_left_;
    }
    if (time > period_left_) has_run_out_ = true;
    period_left_ = control_.period;
}

void Clock::correct(Seconds left, int count) {
    left = std::max(left, Seconds::zero());
    has_run_out_ = false;
    if (count == 0) {
        if (control_.system == TimeSystem::Unlimited) control_.system = TimeSystem::Absolute;
        main_left_ = left;
        period_left_ = control_.period;
        count_left_ = control_.count;
        return;
    }
    // Overtime that nobody announced is taken for Canadian, the only kind that GTP defines.
    if (control_.system != TimeSystem::Canadian && control_.system != TimeSystem::ByoYomi) {
        control_ = {.system = TimeSystem::Canadian, .period = left, .count = count};
    }
    main_left_ = Seconds::zero();
    period_left_ = left;
    count_left_ = count;
}

}  // namespace hayago
