#pragma once

#include <hayago/clock.hpp>
#include <hayago/settings.hpp>

#include "gtp/protocol/connection.hpp"

namespace hayago::gtp {

/// Measures for about `time` in all, and writes a Markdown table a line at a time.
void run_benchmark(Settings settings, Seconds time, const Sink& write);

}  // namespace hayago::gtp
