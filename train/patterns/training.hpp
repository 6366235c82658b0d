#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "playout/prior/weights.hpp"
#include "train/patterns/corpus.hpp"

// Fits the weights to game records by stochastic gradient descent on the log-likelihood of the
// moves played. The same games and options always give the same weights.
namespace hayago::train {

struct TrainingOptions {
    std::uint64_t seed = 1;
    int epochs = 1;
    /// Told now and then how far a stage has come, from 0 to 1.
    std::function<void(std::string_view stage, double done)> progress = [](auto, auto) {};
};

[[nodiscard]] PolicyWeights fit_policy(const Corpus& corpus, const TrainingOptions& options);
[[nodiscard]] PriorWeights fit_prior(const Corpus& corpus, const TrainingOptions& options);

/// How well a model foretells the moves of some games. A tie counts against it.
struct Accuracy {
    std::int64_t moves = 0;
    std::int64_t top_1 = 0;
    std::int64_t top_10 = 0;
    double log_likelihood = 0;  ///< Summed over the moves.

    void add(int moves_rated_as_high, double probability);
};

/// Counts every move but the passes, which playouts do not choose. One that they never play has
/// the likelihood of one in a million.
[[nodiscard]] Accuracy measure_policy(const PolicyWeights& weights, const Corpus& corpus);
[[nodiscard]] Accuracy measure_prior(const PriorWeights& weights, const Corpus& corpus);

}  // namespace hayago::train
