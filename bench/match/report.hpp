#pragma once

#include <string>

#include "bench/match/statistics.hpp"

namespace hayago::match {

/// The summary of a match, in whole lines.
[[nodiscard]] std::string report(const Results& results, const Sprt& sprt);

/// One line for a run that has finished `done` of its `total` games.
[[nodiscard]] std::string progress_bar(int done, int total, const Results& results,
                                       const Sprt& sprt);

}  // namespace hayago::match
