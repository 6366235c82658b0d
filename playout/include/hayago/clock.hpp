#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

namespace hayago {

using Seconds = std::chrono::duration<double>;

/// The time since some fixed moment. Tests supply their own, so that no test has to sleep.
using TimeSource = std::function<Seconds()>;

[[nodiscard]] Seconds steady_time();

enum class TimeSystem : std::uint8_t { Unlimited, Absolute, Canadian, ByoYomi, Fischer };

/// The time that one player is given for a game.
struct TimeControl {
    TimeSystem system = TimeSystem::Unlimited;
    Seconds main{};
    Seconds period{};  ///< An overtime period, or Fischer's increment.
    int count = 0;     ///< Stones in each Canadian period, or the number of byo-yomi periods.
    Seconds most_saved = Seconds::max();     ///< Fischer's increments stop here.
    Seconds most_per_move = Seconds::max();  ///< A longer move loses, whatever time is left.

    // Overtime of no length or no moves is no overtime, and no time at all is no limit.
    [[nodiscard]] static TimeControl absolute(Seconds main);
    [[nodiscard]] static TimeControl canadian(Seconds main, Seconds period, int stones);
    [[nodiscard]] static TimeControl byo_yomi(Seconds main, Seconds period, int periods);
    [[nodiscard]] static TimeControl fischer(Seconds main, Seconds increment);

    friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

/// One player's game clock. It runs by itself, since many clients never say how much time is left.
class Clock {
public:
    explicit Clock(const TimeControl& control = {});

    /// Charges one move. A clock that has run out keeps going, with nothing in hand.
    void spend(Seconds time);
    /// Takes the referee's word. A `count` of zero means that `left` is main time; otherwise it is
    /// the Canadian stones or byo-yomi periods that remain. This holds even if no control was set.
    void correct(Seconds left, int count);

    [[nodiscard]] const TimeControl& control() const { return control_; }
    [[nodiscard]] Seconds main_left() const { return main_left_; }
    /// These two describe the present overtime period, or the first one during main time.
    [[nodiscard]] Seconds period_left() const { return period_left_; }
    [[nodiscard]] int count_left() const { return count_left_; }
    [[nodiscard]] bool has_run_out() const { return has_run_out_; }

private:
    void spend_canadian(Seconds time);
    void spend_byo_yomi(Seconds time);

    TimeControl control_;
    Seconds main_left_;
    Seconds period_left_;
    int count_left_;
    bool has_run_out_ = false;
};

}  // namespace hayago
