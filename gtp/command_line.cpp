#include "gtp/command_line.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <exception>
#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "gtp/format/solution.hpp"
#include "gtp/network_file.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

namespace po = boost::program_options;

constexpr std::size_t kMaxConfigBytes = std::size_t{1} << 20U;

po::options_description describe_flags() {
    constexpr unsigned kColumns = 80;
    po::options_description flags{kColumns};
    const auto add = [&](std::string_view name, std::string_view value, std::string_view help) {
        const std::string key{name};
        const std::string text{help};
        if (value.empty()) {
            flags.add_options()(key.c_str(), text.c_str());
        } else {
            flags.add_options()(key.c_str(),
                                po::value<std::string>()->value_name(std::string{value}),
                                text.c_str());
        }
    };
    for (const Option& option : option_table()) add(option.name, option.value_name, option.help);
    add("config", "FILE", "Read lines of 'name = value' from FILE; flags override them");
    add("size", "N", "For play: the board, such as 19 or 9x13 (default 9)");
    add("color,colour", "COLOR",
        "For play: your stones, black (default) or white. For solve: who moves");
    add("handicap", "N", "For play: Black's stones");
    add("komi", "POINTS", "For play: by default that of the rules, or 0.5 with a handicap");
    add("move", "N",
        "For play or solve: the number of a record's next move (default: after its last)");
    add("warn", "", "For play: warn of a blunder, and offer to take it back");
    add("player", "NAME", "For review: only that player's games, and a summary of their habits");
    add("problems", "FILE", "For review: add the lessons to FILE, as problems");
    add("region", "A1:H6", "For solve: two corners of the area to play in");
    add("target", "POINT", "For solve: a stone of the group that is asked about");
    add("output", "FILE",
        "For review or solve: where the record goes (for review, GAME.review.sgf)");
    add("json", "", "For review or solve: print one JSON object for each game");
    add("force", "", "For review or solve: write to files that exist, and review again");
    add("benchmark", "", "Measure playouts a second for ten seconds, and print a table");
    add("version", "", "Show the version and the kernel in use");
    add("help,h", "", "Show this text");
    return flags;
}

std::string read_config(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) throw Failure{"is a folder"};
    std::ifstream file{path, std::ios::binary};
    if (!file) throw Failure{"cannot open the file"};
    std::string text(kMaxConfigBytes + 1, '\0');
    file.read(text.data(), static_cast<std::streamsize>(text.size()));
    text.resize(static_cast<std::size_t>(file.gcount()));
    if (text.size() > kMaxConfigBytes) throw Failure{"is larger than 1 MiB"};
    if (text.find('\0') != std::string::npos) throw Failure{"is not UTF-8 text; save it as such"};
    return text;
}

void apply_config_entry(Options& options, const po::option& entry,
                        const std::filesystem::path& folder) {
    const Option* const option = find_option(entry.string_key);
    if (option == nullptr) throw Failure{fmt::format("no option {}", quote(entry.string_key))};
    at_place(option->name, [&] {
        const std::string_view value = unquoted(entry.value.at(0));
        if (value.empty()) throw Failure{"the value is missing"};
        const bool is_word = option->name == "network" && is_network_word(value);
        const bool is_path =
            (option->value_name == "FILE" && !is_word) || option->value_name == "FOLDER";
        option->set(options, is_path ? (folder / typed_path(value)).string() : std::string{value});
    });
}

void apply_config_line(Options& options, const std::string& line,
                       const std::filesystem::path& folder) {
    std::istringstream input{line};
    const po::options_description any_name;
    try {
        for (const po::option& entry : po::parse_config_file(input, any_name, true).options) {
            apply_config_entry(options, entry, folder);
        }
    } catch (const po::error&) {
        throw Failure{fmt::format("expected 'name = value', not {}", quote(trim(line)))};
    }
}

std::vector<po::option> parse_flags(const std::vector<std::string>& arguments) {
    // An abbreviation that works today could become ambiguous in the next release.
    constexpr int kStyle = po::command_line_style::unix_style ^
                           static_cast<int>(po::command_line_style::allow_guessing);
    const po::options_description flags = describe_flags();
    try {
        return po::command_line_parser{arguments}.options(flags).style(kStyle).run().options;
    } catch (const po::error& error) {
        throw Failure{error.what()};
    }
}

/// Takes the first argument that is neither a flag nor the value of one, if it names a mode.
std::string take_mode(std::vector<std::string>& arguments) {
    constexpr std::array<std::string_view, 6> kModes{"gtp",   "analysis", "review",
                                                     "solve", "play",     "version"};
    const po::options_description flags = describe_flags();
    const auto has_value_after_it = [&](const std::string& word) {
        if (!word.starts_with("--")) return is_katago_flag_with_value(word);
        const po::option_description* const flag = flags.find_nothrow(word.substr(2), false);
        return flag != nullptr && flag->semantic()->min_tokens() > 0;
    };
    std::size_t place = 0;
    while (place < arguments.size() && arguments[place].starts_with('-')) {
        place += has_value_after_it(arguments[place]) ? 2 : 1;
    }
    if (place >= arguments.size() || std::ranges::count(kModes, arguments[place]) == 0) return {};
    std::string mode = std::move(arguments[place]);
    arguments.erase(arguments.begin() + static_cast<std::ptrdiff_t>(place));
    return mode;
}

Invocation start_in_mode(std::vector<std::string>& arguments) {
    Invocation invocation{.options = default_options()};
    invocation.options.load_network = load_packed_network;
    const std::string mode = take_mode(arguments);
    if (mode == "analysis") invocation.action = Action::Analyze;
    if (mode == "review") invocation.action = Action::Review;
    if (mode == "solve") invocation.action = Action::Solve;
    if (mode == "play") invocation.action = Action::Play;
    if (mode == "version") invocation.action = Action::ShowVersion;
    if (mode != "gtp" && mode != "analysis") return invocation;

    Options& options = invocation.options;
    invocation.katago = take_katago_flags(arguments, options);
    obey(options, options.katago);
    options.tolerant = true;   // KataGo takes whatever a GUI allows.
    if (mode == "analysis") {  // Each query weighs these settings against our flags.
        options.player.limit = {};
        options.rules_were_named = false;
    }
    return invocation;
}

/// False if the flag is not one of a game's.
bool apply_play_flag(PlayRequest& request, const po::option& flag) {
    bool is_taken = true;
    if (flag.position_key == 0) {
        request.record = flag.value.at(0);
    } else if (flag.string_key == "warn") {
        request.warns_of_blunders = true;
    } else {
        at_place("--" + flag.string_key, [&] {
            is_taken =
                !flag.value.empty() && set_play_choice(request, flag.string_key, flag.value[0]);
        });
    }
    return is_taken;
}

void check_play_flags(const PlayRequest& request, const std::vector<po::option>& flags) {
    if (request.record.empty() && request.move) throw Failure{"--move goes with a record"};
    for (const char* name : {"size", "handicap", "komi"}) {
        if (request.record.empty() ||
            std::ranges::count(flags, name, &po::option::string_key) == 0) {
            continue;
        }
        throw Failure{fmt::format("--{}: the record has its own", name)};
    }
}

/// False if the flag is not one of those that review and solve share.
template <class Request>
bool apply_file_flag(Request& request, const po::option& flag) {
    if (flag.position_key >= 0) {
        request.files.emplace_back(flag.value.at(0));
    } else if (flag.string_key == "output") {
        request.output = flag.value.at(0);
    } else if (flag.string_key == "json") {
        request.json = true;
    } else if (flag.string_key == "force") {
        request.force = true;
    } else {
        return false;
    }
    return true;
}

/// These two return false if the flag is not one of theirs.
bool apply_review_flag(ReviewRequest& request, const po::option& flag) {
    if (flag.string_key == "player") {
        request.player = flag.value.at(0);
    } else if (flag.string_key == "problems") {
        request.problems = flag.value.at(0);
    } else {
        return apply_file_flag(request, flag);
    }
    return true;
}

bool apply_solve_flag(SolveRequest& request, const po::option& flag) {
    if (flag.string_key == "region") {
        at_place("--region", [&] { request.region = area_named(flag.value.at(0)); });
    } else if (flag.string_key == "target") {
        at_place("--target", [&] { request.target = point_named(flag.value.at(0)); });
    } else {
        // The last two are read as for play.
        return apply_file_flag(request, flag) || flag.string_key == "color" ||
               flag.string_key == "move";
    }
    return true;
}

}  // namespace

void apply_config(Options& options, std::string_view text, const std::filesystem::path& folder) {
    std::string lines{without_byte_order_mark(text)};
    if (lines.find('\n') == std::string::npos) std::ranges::replace(lines, '\r', '\n');
    std::istringstream input{lines};
    // Line by line, so that an error can name its line.
    int number = 0;
    for (std::string line; std::getline(input, line);) {
        at_place(fmt::format("line {}", ++number),
                 [&] { apply_config_line(options, line, folder); });
    }
}

Invocation parse_command_line(const std::vector<std::string>& arguments) {
    std::vector<std::string> rest = arguments;
    Invocation invocation = start_in_mode(rest);
    const Action mode = invocation.action;
    const std::vector<po::option> flags = parse_flags(rest);
    for (const po::option& flag : flags) {
        if (flag.string_key != "config") continue;
        const std::filesystem::path path = flag.value.at(0);
        at_place(path.string(),
                 [&] { apply_config(invocation.options, read_config(path), path.parent_path()); });
    }
    for (const po::option& flag : flags) {
        const bool is_for_play = apply_play_flag(invocation.play, flag);
        const bool is_for_review = apply_review_flag(invocation.review, flag);
        const bool is_for_solve = apply_solve_flag(invocation.solve, flag);
        const bool is_in_place = (is_for_play && mode == Action::Play) ||
                                 (is_for_review && mode == Action::Review) ||
                                 (is_for_solve && mode == Action::Solve);
        if ((is_for_play || is_for_review || is_for_solve) && !is_in_place) {
            throw Failure{fmt::format("unexpected argument {}", quote(flag.original_tokens.at(0)))};
        }
        if (flag.string_key == "benchmark") invocation.action = Action::Benchmark;
        if (flag.string_key == "help") invocation.action = Action::ShowHelp;
        if (flag.string_key == "version") invocation.action = Action::ShowVersion;
        if (const Option* const option = find_option(flag.string_key)) {
            at_place("--" + flag.string_key, [&] {
                option->set(invocation.options, option->is_switch() ? "true" : flag.value.at(0));
            });
        }
    }
    invocation.solve.color = invocation.play.color;
    invocation.solve.move = invocation.play.move;
    if (invocation.action == Action::Play) check_play_flags(invocation.play, flags);
    if (invocation.action != Action::ShowHelp && invocation.action != Action::ShowVersion) {
        load_katago_models(invocation.katago, invocation.options);
    }
    return invocation;
}

std::string help_text() {
    std::ostringstream text;
    text << "Usage: hayago [FLAG]...                    speak GTP, for Sabaki, GoGui or a server\n"
            "       hayago play [GAME.sgf] [FLAG]...    play in this terminal\n"
            "       hayago review GAME.sgf... [FLAG]... find the lessons in games, or folders of "
            "them\n"
            "       hayago solve FILE.sgf... [FLAG]...  solve life and death\n"
            "       hayago analysis [FLAG]...           speak KataGo's JSON protocol\n"
            "       hayago gtp [FLAG]...                speak GTP\n"
            "A Go engine. The last two also take KataGo's flags, such as -model and -config.\n\n"
         << describe_flags();
    return text.str();
}

}  // namespace hayago::gtp
