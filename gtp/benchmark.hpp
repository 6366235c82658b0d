#pragma once

#include "gtp/protocol/connection.hpp"
#include "playout/player/clock.hpp"
#include "playout/settings.hpp"

namespace hayago::gtp {

/// Measures for about `time` in all, and writes a Markdown table a line at a time.
void run_benchmark(playout::Settings settings, playout::Seconds time, const Sink& write);

}  // namespace hayago::gtp
