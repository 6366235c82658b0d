// The commands that KataGo's clients send besides analysis.

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "gtp/commands/arguments.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/format/analysis.hpp"
#include "gtp/json/rules.hpp"
#include "gtp/protocol/system.hpp"

namespace hayago::gtp {
namespace {

/// Clients set these two at every start. They tune KataGo's search, and here stay at zero.
bool has_no_effect(std::string_view name) {
    return name == "playoutDoublingAdvantage" || name == "analysisWideRootNoise";
}

Failure no_such_parameter(std::string_view name) {
    return expected("maxVisits, maxPlayouts, maxTime or numSearchThreads", name);
}

/// Any line ends an analysis.
std::string stop(Session& session, const Args&) {
    session.stop_pondering();
    return {};
}

std::string clear_cache(Session& session, const Args&) {
    session.player().forget();
    return {};
}

std::string get_kata_rules(Session& session, const Args&) {
    return json::rules_line(session.game().rules());
}

std::string set_kata_rules(Session& session, const Args& args) {
    session.set_rules(
        json::parse_rules(args.text, [&](const std::string& warning) { session.warn(warning); }));
    return {};
}

std::string get_parameter(Session& session, const Args& args) {
    constexpr std::int64_t kNoLimit = std::int64_t{1} << 50U;
    const PlayerOptions& options = session.options().player;
    const std::string& name = args[0];
    if (has_no_effect(name)) return "0.0";
    if (name == "numSearchThreads") return std::to_string(options.settings.threads);
    if (name == "maxVisits") return std::to_string(options.limit.visits.value_or(kNoLimit));
    if (name == "maxPlayouts") return std::to_string(options.limit.playouts.value_or(kNoLimit));
    if (name != "maxTime") throw no_such_parameter(name);
    return fmt::format("{}", options.limit.time.value_or(Seconds{1e20}).count());
}

std::string set_parameter(Session& session, const Args& args) {
    const std::string& name = args[0];
    if (has_no_effect(name)) {
        if (read::number(args[1]) != 0) session.warn(fmt::format("{} has no effect", name));
        return {};
    }
    Options options = session.options();
    if (name == "numSearchThreads") {
        // The number is chosen to fill a graphics card's batches, and may be in the hundreds.
        options.player.settings.threads =
            std::clamp(read::count(args[1]), 1, system::usable_cores());
    } else if (!set_katago_limit(options.player.limit, name, args[1])) {
        throw no_such_parameter(name);
    }
    session.set_options(options);
    return {};
}

/// Our network sees each position in a random symmetry, so the one asked for is only repeated.
std::string show_raw_network(Session& session, const Args& args) {
    constexpr int kSymmetries = 8;
    const int symmetry = read::count(args[0]);
    if (symmetry >= kSymmetries) throw expected("a symmetry from 0 to 7", args[0]);
    const bool has_network = session.options().player.settings.use_network;
    const Query glance{.limit = {.visits = has_network ? 16 : 1000}};
    return raw_network_text(session.game(), session.player().analyze(session.game(), glance),
                            symmetry);
}

constexpr std::array kKataGoCommands{
    Command{"stop", "", stop},
    Command{"clear_cache", "", clear_cache},
    Command{"kata-get-rules", "", get_kata_rules},
    Command{"kata-set-rules", "RULES...", set_kata_rules},
    Command{"kata-get-param", "NAME", get_parameter},
    Command{"kata-set-param", "NAME VALUE", set_parameter},
    Command{"kata-raw-nn", "SYMMETRY", show_raw_network},
};

}  // namespace

std::span<const Command> katago_commands() { return kKataGoCommands; }

}  // namespace hayago::gtp
