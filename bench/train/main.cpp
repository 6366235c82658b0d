// hayago-train: fits the weights to SGF games, or measures weights against them.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <boost/program_options.hpp>

#include "engine/atomic_file.hpp"
#include "playout/model/weights_file.hpp"
#include "playout/training/training.hpp"

namespace hayago::train {
namespace {

namespace fs = std::filesystem;
namespace po = boost::program_options;
using playout::Corpus;

constexpr std::string_view kUsage =
    "Usage: hayago-train --output FILE [options] GAMES...\n"
    "       hayago-train [--weights FILE] --valid GAMES\n"
    "GAMES is an SGF file or collection, a folder of them, or - for standard input.\n\n";
/// With no games set aside by the user, one in this many is.
constexpr std::size_t kHeldOut = 50;
constexpr int kSkipsExplained = 10;

struct Flags {
    std::vector<std::string> games;
    std::vector<std::string> valid;
    std::string output;
    std::string weights;
    playout::TrainingOptions training;
};

/// Nothing if help was asked for and given.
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
    po::options_description all;
    all.add(options).add_options()("games", po::value(&flags.games));
    po::positional_options_description positional;
    positional.add("games", -1);

    po::variables_map values;
    po::store(po::command_line_parser{argc, argv}.options(all).positional(positional).run(),
              values);
    po::notify(values);
    if (values.contains("help")) {
        std::cout << kUsage << options;
        return std::nullopt;
    }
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
    return flags;
}

/// The SGF files in a folder and below it, in an order that does not depend on the file system.
std::vector<fs::path> records_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder}) {
        const fs::path extension = entry.path().extension();
        if (entry.is_regular_file() && (extension == ".sgf" || extension == ".SGF")) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

void read_games(const std::string& source, Corpus& corpus) {
    const auto read = [&](std::istream& input, const std::string& name) {
        corpus.read(input, [&](const std::string& reason) {
            if (corpus.skipped <= kSkipsExplained)
                fmt::print(stderr, "skipped {}, {}\n", name, reason);
        });
    };
    if (source == "-") return read(std::cin, "standard input");
    if (source.ends_with(".xz") || source.ends_with(".gz")) {
        throw std::runtime_error(source + " is compressed: unpack it into a pipe, and give -");
    }
    for (const fs::path& path :
         fs::is_directory(source) ? records_in(source) : std::vector{fs::path{source}}) {
        std::ifstream file{path, std::ios::binary};
        if (!file) throw std::runtime_error("cannot open " + path.string());
        read(file, path.string());
    }
}

Corpus read_corpus(const std::vector<std::string>& sources) {
    Corpus corpus;
    for (const std::string& source : sources) read_games(source, corpus);
    fmt::print("{} games, {} moves, {} records skipped\n", corpus.games.size(), corpus.move_count(),
               corpus.skipped);
    if (corpus.games.empty()) throw std::runtime_error("no usable games in " + sources.back());
    return corpus;
}

Corpus set_aside(Corpus& corpus) {
    Corpus kept;
    Corpus aside;
    for (std::size_t i = 0; i < corpus.games.size(); ++i) {
        ((i + 1) % kHeldOut == 0 ? aside : kept).games.push_back(std::move(corpus.games[i]));
    }
    corpus = std::move(kept);
    return aside;
}

playout::Weights fit(const Corpus& corpus, playout::TrainingOptions options) {
    std::mutex mutex;
    std::map<std::string_view, int> tenths_shown;
    options.progress = [&](std::string_view stage, double done) {
        const std::scoped_lock lock{mutex};
        const auto tenths = static_cast<int>(10 * done);
        if (std::exchange(tenths_shown[stage], tenths) != tenths) {
            fmt::print(stderr, "{}: {}%\n", stage, 10 * tenths);
        }
    };
    auto policy = std::async(std::launch::async, [&] { return fit_policy(corpus, options); });
    playout::PriorWeights prior = fit_prior(corpus, options);
    return {policy.get(), std::move(prior)};
}

void measure(const playout::Weights& weights, const Corpus& corpus) {
    const auto show = [](std::string_view model, const playout::Accuracy& accuracy) {
        if (accuracy.moves == 0) return;
        const auto moves = static_cast<double>(accuracy.moves);
        fmt::print("  {:8} top-1 {:.2f}%  top-10 {:.2f}%  log-likelihood {:.4f}  over {} moves\n",
                   model, 100 * static_cast<double>(accuracy.top_1) / moves,
                   100 * static_cast<double>(accuracy.top_10) / moves,
                   accuracy.log_likelihood / moves, accuracy.moves);
    };
    show("prior", measure_prior(weights.prior, corpus));
    show("playouts", measure_policy(weights.policy, corpus));
}

void run(const Flags& flags) {
    std::vector<std::pair<std::string, Corpus>> validation;
    validation.reserve(flags.valid.size());
    for (const std::string& source : flags.valid)
        validation.emplace_back(source, read_corpus({source}));

    std::shared_ptr<const playout::Weights> weights;
    if (flags.games.empty()) {
        weights = flags.weights.empty() ? playout::built_in_weights()
                                        : playout::load_weights(flags.weights);
    } else {
        Corpus corpus = read_corpus(flags.games);
        if (validation.empty()) validation.emplace_back("the games set aside", set_aside(corpus));
        weights = std::make_shared<const playout::Weights>(fit(corpus, flags.training));
        replace_file(flags.output, encode(*weights));
    }
    for (const auto& [name, corpus] : validation) {
        fmt::print("On {} ({} games):\n", name, corpus.games.size());
        measure(*weights, corpus);
    }
}

}  // namespace
}  // namespace hayago::train

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    try {
        if (const auto flags = hayago::train::parse_flags(argc, argv)) hayago::train::run(*flags);
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "hayago-train: {}\n", error.what());
        return 1;
    }
}
