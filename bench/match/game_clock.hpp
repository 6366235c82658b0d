#pragma once

#include <string>

#include "bench/match/process.hpp"
#include "bench/match/time_control.hpp"

namespace hayago::match {

/// One engine's clock in one game, with Canadian overtime.
class GameClock {
public:
    GameClock() = default;
    explicit GameClock(const TimeControl& control);

    /// The longest that the next move may take.
    [[nodiscard]] Seconds allowance() const { return main_left_ + period_left_; }
    /// Charges a move, and says whether it was made in time.
    [[nodiscard]] bool spend(Seconds time);
    /// The seconds and stones of `time_left`, rounded down so as not to promise too much.
    [[nodiscard]] std::string reading() const;

private:
    TimeControl control_;
    Seconds main_left_{};
    Seconds period_left_{};
    int stones_left_ = 0;
};

}  // namespace hayago::match
