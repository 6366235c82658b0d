#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "playout/core/position.hpp"

namespace hayago::train {

// Training is written in the terms of what it trains.
using namespace playout;

/// A game to learn from. Its colours alternate and every move is legal under simple ko.
struct TrainingGame {
    Position start;
    std::vector<Cell> moves;
};

struct Corpus {
    std::vector<TrainingGame> games;
    int skipped = 0;

    /// Adds the games of an SGF collection. A record that cannot be used is counted as skipped,
    /// and `on_skip` is told why.
    void read(std::istream& input, const std::function<void(const std::string&)>& on_skip);

    [[nodiscard]] std::int64_t move_count() const;
};

}  // namespace hayago::train
