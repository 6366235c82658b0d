#include "bench/train/flags.hpp"

#include <filesystem>
#include <iostream>

#include <boost/program_options.hpp>

namespace hayago::train {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;

constexpr std::string_view kUsage =
    "Usage: hayago-train --output FILE [options] GAMES...\n"
    "       hayago-train [--weights FILE] --valid GAMES\n"
    "GAMES is an SGF file or collection, a folder of them, or - for standard input.\n\n";

void check(const Flags& flags) {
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
    check(flags);
    return flags;
}

}  // namespace hayago::train
