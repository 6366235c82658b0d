#include "train/flags.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <regex>

#include <boost/program_options.hpp>

#include "playout/prior/weights.hpp"

namespace hayago::train {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;

constexpr std::string_view kUsage =
    "Usage: hayago-train --output FILE [options] GAMES...\n"
    "       hayago-train [--weights FILE] --valid GAMES\n"
    "       hayago-train --positions N [--size S] [--network FILE] [GAMES...] > POSITIONS\n"
    "       hayago-train --rows [--playouts N] < POSITIONS > ROWS\n"
    "GAMES is an SGF file or collection, a folder of them, or - for standard input.\n\n";

Size size_from(const std::string& text) {
    std::smatch sides;
    if (std::regex_match(text, sides, std::regex{R"((\d\d?)(?:x(\d\d?))?)"})) {
        const Size size{std::stoi(sides[1]), std::stoi(sides[sides[2].matched ? 2 : 1])};
        if (size.is_supported()) return size;
    }
    throw po::error("--size must be such as 9 or 9x13, with sides from 2 to 25");
}

void check_for_network(const Flags& flags) {
    if (!flags.output.empty() || !flags.valid.empty() || !flags.weights.empty()) {
        throw po::error("--output, --valid and --weights are only for the patterns");
    }
    if (flags.rows && (flags.positions != 0 || !flags.games.empty())) {
        throw po::error("--rows reads positions from standard input, and takes no others");
    }
    if (!flags.rows && flags.positions < 1) throw po::error("--positions must be at least 1");
    if (flags.playouts && (*flags.playouts < 0 || *flags.playouts > 64)) {
        throw po::error("--playouts must be from 0 to 64");
    }
}

/// A forgotten name after --output would otherwise cost the first file of games.
bool holds_other_data(const std::string& path) {
    std::string start(playout::kWeightsFormat.magic.size(), '\0');
    std::ifstream{path, std::ios::binary}.read(start.data(), std::ssize(start));
    return fs::is_regular_file(path) && !fs::is_empty(path) &&
           start != playout::kWeightsFormat.magic;
}

void check_for_patterns(const Flags& flags) {
    if (flags.games.empty() && flags.valid.empty()) throw po::error("no games given; see --help");
    if (flags.games.empty() != flags.output.empty()) {
        throw po::error("training needs both games and --output");
    }
    if (!flags.games.empty() && !flags.weights.empty()) {
        throw po::error("--weights only measures, and cannot be given with games to train on");
    }
    if (flags.training.epochs < 1) throw po::error("--epochs must be at least 1");
    const fs::path folder = fs::absolute(flags.output.empty() ? "." : flags.output).parent_path();
    if (!fs::is_directory(folder) || fs::is_directory(flags.output)) {
        throw po::error("cannot write " + flags.output +
                        ": it must name a file in an existing folder");
    }
    if (holds_other_data(flags.output)) {
        throw po::error("will not replace " + flags.output + ", which is not a weights file");
    }
}

}  // namespace

std::optional<Flags> parse_flags(int argc, char** argv) {
    Flags flags;
    po::options_description options{"Options"};
    auto add = options.add_options();
    add("output", po::value(&flags.output)->value_name("FILE"), "Where to write the weights");
    add("valid", po::value(&flags.valid)->value_name("GAMES"),
        "Games to measure on; may be repeated. Otherwise one game in 50 is set aside");
    add("weights", po::value(&flags.weights)->value_name("FILE"),
        "Weights to measure instead of the built-in ones");
    add("epochs",
        po::value(&flags.training.epochs)->value_name("N")->default_value(flags.training.epochs),
        "Passes of the prior over the games");
    add("seed",
        po::value(&flags.training.seed)->value_name("N")->default_value(flags.training.seed),
        "The same seed and games give the same weights");
    add("positions", po::value(&flags.positions)->value_name("N"),
        "Print N positions for a teacher to label");
    add("size", po::value<std::string>()->value_name("S")->default_value("19"),
        "Their board, such as 9 or 9x13");
    add("network", po::value(&flags.network)->value_name("FILE"),
        "The network whose moves they have, or none");
    add("rows", po::bool_switch(&flags.rows), "Turn positions into the network's inputs");
    add("playouts", po::value<int>()->value_name("N"),
        "The playouts in each row. Otherwise 0 to 4, and mostly 1");
    add("help", "Show this");
    add("version", "Show the version");
    po::options_description all;
    all.add(options).add_options()("games", po::value(&flags.games));
    po::positional_options_description positional;
    positional.add("games", -1);

    // An abbreviated flag could become ambiguous in a later release.
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    po::command_line_parser parser{argc, argv};
    po::variables_map values;
    po::store(parser.options(all).positional(positional).style(style).run(), values);
    po::notify(values);
    if (values.contains("help")) {
        std::cout << kUsage << options;
        return std::nullopt;
    }
    if (values.contains("version")) {
        std::cout << "hayago-train " HAYAGO_VERSION "\n";
        return std::nullopt;
    }
    flags.size = size_from(values["size"].as<std::string>());
    if (values.contains("playouts")) flags.playouts = values["playouts"].as<int>();
    if (flags.rows || values.contains("positions")) {
        check_for_network(flags);
    } else {
        check_for_patterns(flags);
    }
    return flags;
}

}  // namespace hayago::train
