#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "gtp/commands/options.hpp"

namespace hayago::gtp {

/// What only KataGo's command line can say, besides its settings.
struct KataGoChoices {
    bool quits_without_waiting = false;
    std::filesystem::path model{};
    std::filesystem::path human_model{};
    std::vector<std::string> notes{};  ///< Of what was not read, or is not obeyed.
};

/// Whether it is a flag of KataGo's that a value follows.
[[nodiscard]] bool is_katago_flag_with_value(std::string_view argument);

/// Takes KataGo's flags out of `arguments`, and puts its settings in `options.katago`. The files
/// that they name need not exist. Throws a Failure.
[[nodiscard]] KataGoChoices take_katago_flags(std::vector<std::string>& arguments,
                                              Options& options);

/// Once our own flags have had their say. A model that cannot be loaded gets a note, since some
/// clients insist on one, and their users have been told to choose any file.
void load_katago_models(KataGoChoices& choices, Options& options);

}  // namespace hayago::gtp
