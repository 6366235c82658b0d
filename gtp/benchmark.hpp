#pragma once

#include <chrono>
#include <functional>
#include <string_view>

#include "playout/settings.hpp"

namespace hayago::gtp {

/// Measures for about `time` in all, and writes a Markdown table a line at a time.
void run_benchmark(playout::Settings settings, std::chrono::duration<double> time,
                   const std::function<void(std::string_view)>& write);

}  // namespace hayago::gtp
