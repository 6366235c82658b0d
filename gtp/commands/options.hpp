#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <hayago/player.hpp>
#include <hayago/rules.hpp>
#include <hayago/sgf.hpp>

#include "gtp/json/settings.hpp"

namespace hayago::gtp {

[[nodiscard]] std::string_view version();

/// All that the user can choose.
struct Options {
    PlayerOptions player{};
    Rules rules{};
    std::string name = "hayago";
    std::string version{gtp::version()};
    json::KataGoSettings katago{};  ///< As its command line gave them.
    bool rules_were_named = false;
    bool network_was_named = false;
    bool strength_was_named = false;
    bool seconds_were_named = false;
    bool ponder = false;
    bool tolerant = false;
    bool quiet = false;
    std::filesystem::path log{};
    std::filesystem::path records{};
    /// The program puts one here that also unpacks.
    decltype(&hayago::load_network) load_network = hayago::load_network;

    /// The limit that flags have set for each move or position, if any.
    [[nodiscard]] Limit named_limit() const {
        return seconds_were_named ? player.usual_limit() : player.limit;
    }
    /// For a record that names no rules.
    [[nodiscard]] sgf::ReplayOptions replay_options() const {
        return {.rules = rules, .rules_are_chosen = rules_were_named};
    }
};

/// The defaults of the program: every core, a new seed each time, and time where it is needed.
[[nodiscard]] Options default_options();

/// One choice, as the command line, the config file and GoGui's parameter dialog all know it.
struct Option {
    std::string_view name;
    std::string_view value_name;  ///< Empty for a switch.
    std::string_view help;
    /// Throws a Failure that says what was expected.
    void (*set)(Options& options, std::string_view value);
    /// Null for a choice that can be made only at start-up.
    std::string (*get)(const Options& options) = nullptr;
    std::string_view choices{};  ///< For a menu, with `/` between them.

    [[nodiscard]] bool is_switch() const { return value_name.empty(); }
};

[[nodiscard]] std::span<const Option> option_table();
/// Null if there is none. Capitals, and `_` for `-`, make no difference.
[[nodiscard]] const Option* find_option(std::string_view name);

/// Whether a value of --network is a word of its own, and not a file.
[[nodiscard]] bool is_network_word(std::string_view value);

/// These two throw a Failure that lists what there is to choose from.
[[nodiscard]] Rules rules_named(std::string_view name);
void set_tunable(Settings& settings, std::string_view name, std::string_view value);

/// Sets each option of ours that one of these stands for.
void obey(Options& options, const json::KataGoSettings& settings);

}  // namespace hayago::gtp
