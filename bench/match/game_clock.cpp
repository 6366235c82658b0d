#include "bench/match/game_clock.hpp"

#include <utility>

#include <fmt/core.h>

namespace hayago::match {

GameClock::GameClock(const TimeControl& control)
    : control_{control},
      main_left_{control.main},
      period_left_{control.period},
      stones_left_{control.stones} {}

bool GameClock::spend(Seconds time) {
    if (time > allowance()) return false;
    if (time <= main_left_) {
        main_left_ -= time;
        return true;
    }
    // The move that ends main time is the first of the period.
    period_left_ -= time - std::exchange(main_left_, Seconds{});
    if (--stones_left_ == 0) {
        period_left_ = Seconds{control_.period};
        stones_left_ = control_.stones;
    }
    return true;
}

std::string GameClock::reading() const {
    if (main_left_ > Seconds{}) return fmt::format("{} 0", static_cast<int>(main_left_.count()));
    return fmt::format("{} {}", static_cast<int>(period_left_.count()), stones_left_);
}

}  // namespace hayago::match
