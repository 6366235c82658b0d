#pragma once

#include <functional>
#include <string>

#include "bench/match/log.hpp"

namespace hayago::match {

/// Told a line about the calibration, without its newline.
using ShowNote = std::function<void(const std::string& note)>;

/// The CPU time a move of the engine that takes the limit, divided by its opponent's.
/// Throws std::runtime_error if the games give no measure of the opponent.
[[nodiscard]] double cpu_ratio(Results results, Side limited);

/// Scales `guess` until `ratio_at` is within 5% of 1. If a few rounds do not get there, returns
/// the closest limit that was tried. The cost of a move should grow about in step with the limit.
[[nodiscard]] int find_limit(int guess, const std::function<double(int limit)>& ratio_at,
                             const ShowNote& show_note);

}  // namespace hayago::match
