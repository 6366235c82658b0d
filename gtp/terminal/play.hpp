#pragma once

#include "gtp/commands/new_game.hpp"
#include "gtp/commands/options.hpp"
#include "gtp/terminal/console.hpp"

namespace hayago::gtp {

/// Until the person quits, or the input ends.
void play_on_console(const PlayRequest& request, Options options, const Console& console);

}  // namespace hayago::gtp
