// hayago-train: fits and measures the pattern weights, and prepares what the network learns from.

#include <future>
#include <iostream>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include <hayago/settings.hpp>

#include "engine/sgf/atomic_file.hpp"
#include "playout/prior/weights.hpp"
#include "train/flags.hpp"
#include "train/games.hpp"
#include "train/rows/positions.hpp"
#include "train/rows/query.hpp"
#include "train/rows/rows.hpp"

namespace hayago::train {
namespace {

Weights fit(const Corpus& corpus, TrainingOptions options) {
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
    PriorWeights prior = fit_prior(corpus, options);
    return {policy.get(), std::move(prior)};
}

void measure(const Weights& weights, const Corpus& corpus) {
    const auto show = [](std::string_view factory, const Accuracy& accuracy) {
        if (accuracy.moves == 0) return;
        const auto moves = static_cast<double>(accuracy.moves);
        fmt::print("  {:8} top-1 {:.2f}%  top-10 {:.2f}%  log-likelihood {:.4f}  over {} moves\n",
                   factory, 100 * static_cast<double>(accuracy.top_1) / moves,
                   100 * static_cast<double>(accuracy.top_10) / moves,
                   accuracy.log_likelihood / moves, accuracy.moves);
    };
    show("prior", measure_prior(weights.prior, corpus));
    show("playouts", measure_policy(weights.policy, corpus));
}

void run_for_patterns(const Flags& flags) {
    std::vector<std::pair<std::string, Corpus>> validation;
    validation.reserve(flags.valid.size());
    for (const std::string& source : flags.valid) {
        validation.emplace_back(source, read_corpus({source}));
    }

    std::shared_ptr<const Weights> weights;
    if (flags.games.empty()) {
        weights = flags.weights.empty() ? built_in_weights() : load_weights(flags.weights);
    } else {
        Corpus corpus = read_corpus(flags.games);
        if (validation.empty()) validation.emplace_back("the games set aside", set_aside(corpus));
        weights = std::make_shared<const Weights>(fit(corpus, flags.training));
        replace_file(flags.output, encode(*weights));
    }
    for (const auto& [name, corpus] : validation) {
        fmt::print("On {} ({} games):\n", name, corpus.games.size());
        measure(*weights, corpus);
    }
}

void run_for_network(const Flags& flags) {
    Settings settings{.seed = flags.training.seed, .use_network = flags.network != "none"};
    if (settings.use_network && !flags.network.empty()) {
        settings.network = load_network(flags.network);
    }
    const Factory factory{settings};
    if (flags.rows) {
        write_rows(factory, flags.playouts, std::cin, std::cout);
    } else {
        const Corpus records = read_quietly(flags.games);
        PositionSource source{factory, flags.size, records.games, settings.seed};
        for (int i = 0; i < flags.positions; ++i) std::cout << to_query(source.next()) << '\n';
    }
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
}

void run(const Flags& flags) {
    flags.rows || flags.positions > 0 ? run_for_network(flags) : run_for_patterns(flags);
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
