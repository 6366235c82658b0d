#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gtp/commands/options.hpp"

namespace hayago::gtp {

/// What only KataGo's command line can say.
struct KataGoChoices {
    std::optional<Color> viewpoint{};
    bool quits_without_waiting = false;
};

/// Takes KataGo's flags out of `arguments`, and applies those that mean something to us. The files
/// that they name need not exist. Throws a Failure.
[[nodiscard]] KataGoChoices take_katago_flags(std::vector<std::string>& arguments,
                                              Options& options);

}  // namespace hayago::gtp
