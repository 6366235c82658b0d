// The commands behind GoGui's Analyze window.

#include "gtp/format/gogui.hpp"

#include <array>

#include <fmt/core.h>

#include "gtp/commands/table.hpp"

namespace hayago::gtp {
namespace {

/// Only GoGui asks for this menu, and only GoGui can draw live graphics.
std::string analyze_menu(Session& session, const Args&) {
    session.show_live_graphics();
    return "gfx/Win Rates and Ownership/hayago-overview\n"
           "gfx/Visits/hayago-visits\n"
           "gfx/Best Line/hayago-best_line\n"
           "dboard/Ownership/hayago-ownership\n"
           "plist/Dead Stones/final_status_list dead\n"
           "plist/Stones in Seki/final_status_list seki\n"
           "string/Estimate Score/estimate_score\n"
           "string/Final Score/final_score\n"
           "param/Parameters/hayago-param\n"
           "param/Search Constants/hayago-tune\n";
}

/// Listing this tells GoGui that it may write `# interrupt` during a command.
std::string accept_interrupts(Session&, const Args&) { return {}; }

/// Searches the position for as long as a move would take with no clock, and draws the result.
template <std::string (*kDraw)(const Snapshot&)>
std::string search_and_draw(Session& session, const Args&) {
    const Query query{.limit = session.options().player.usual_limit()};
    return kDraw(session.watched([&](const KeepThinking& watch) {
        return session.player().analyze(session.game(), query, watch);
    }));
}

std::string draw_ownership(Session& session, const Args&) {
    return '\n' + gogui::number_board(session.judge().ownership);
}

/// A `param` command lists its parameters when given nothing, and sets one when given two words.
bool asks_for_list(const Args& args) {
    if (args.size() == 1) {
        throw Failure{fmt::format("syntax error: {} lacks a value", quote(args[0]))};
    }
    return args.size() == 0;
}

std::string widget_for(const Option& option) {
    if (option.is_switch()) return "bool";
    return option.choices.empty() ? "string" : fmt::format("list/{}", option.choices);
}

std::string list_parameters(const Options& options) {
    std::string lines;
    for (const Option& option : option_table()) {
        if (option.get == nullptr) continue;
        lines += fmt::format("[{}] {} {}\n", widget_for(option), option.name, option.get(options));
    }
    return lines;
}

std::string parameters(Session& session, const Args& args) {
    Options options = session.options();
    if (asks_for_list(args)) return list_parameters(options);
    const Option* const option = find_option(args[0]);
    if (option == nullptr || option->get == nullptr) {
        throw expected("a parameter that hayago-param lists", args[0]);
    }
    option->set(options, args[1]);
    session.set_options(options);
    return {};
}

std::string list_constants(const Settings& settings) {
    std::string lines;
    for (const Tunable& tunable : tunables()) {
        const auto changed = settings.tuning.find(tunable.name);
        lines += fmt::format("[string] {} {}\n", tunable.name,
                             changed != settings.tuning.end() ? changed->second : tunable.usual);
    }
    return lines;
}

std::string search_constants(Session& session, const Args& args) {
    Options options = session.options();
    if (asks_for_list(args)) return list_constants(options.player.settings);
    set_tunable(options.player.settings, args[0], args[1]);
    session.set_options(options);
    return {};
}

constexpr std::array kGoguiCommands{
    Command{"gogui-analyze_commands", "", analyze_menu},
    Command{"gogui-interrupt", "", accept_interrupts},
    Command{"hayago-overview", "", search_and_draw<gogui::overview>},
    Command{"hayago-visits", "", search_and_draw<gogui::visits>},
    Command{"hayago-best_line", "", search_and_draw<gogui::best_line>},
    Command{"hayago-ownership", "", draw_ownership},
    Command{"hayago-param", "[NAME VALUE]", parameters},
    Command{"hayago-tune", "[NAME VALUE]", search_constants},
};

}  // namespace

std::span<const Command> gogui_commands() { return kGoguiCommands; }

}  // namespace hayago::gtp
