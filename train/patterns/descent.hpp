#pragma once

#include <cmath>
#include <numeric>
#include <string_view>
#include <vector>

#include "playout/core/random.hpp"
#include "train/patterns/training.hpp"

// What the two trainers share.
namespace hayago::train {

/// A log-weight under AdaGrad, whose steps shrink as it gathers evidence.
struct Parameter {
    float value = 0;
    float evidence = 1;

    void descend(float gradient, float rate) {
        evidence += gradient * gradient;
        value -= rate * gradient / std::sqrt(evidence);
    }
};

/// Calls `study(game, done)` for every game in each epoch, in a new order each time.
template <class Study>
void for_each_game(const Corpus& corpus, std::string_view stage, int epochs, Random& random,
                   const TrainingOptions& options, Study study) {
    std::vector<std::size_t> order(corpus.games.size());
    std::iota(order.begin(), order.end(), 0);
    const double total = static_cast<double>(order.size()) * epochs;
    double studied = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
        for (std::size_t i = 0; i < order.size(); ++i) {
            std::swap(order[i], order[i + random.below(order.size() - i)]);
            study(corpus.games[order[i]], static_cast<float>(studied / total));
            options.progress(stage, ++studied / total);
        }
    }
}

/// Calls `see(move)` before each move of a game, with `follower` at the position before it.
template <class Follower, class See>
void follow(const TrainingGame& game, Follower& follower, See see) {
    follower.set_root(game.start);
    for (const Cell move : game.moves) {
        see(move);
        follower.play(move);
    }
}

}  // namespace hayago::train
