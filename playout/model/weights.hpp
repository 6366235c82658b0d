#pragma once

#include <vector>

#include "playout/model/log_weight.hpp"
#include "playout/model/shape_table.hpp"

namespace hayago::playout {

/// What learned playouts draw their moves by. All start at zero.
struct PolicyWeights {
    PolicyWeights();

    std::vector<LogWeight> shapes;       ///< By ShapeClasses id.
    std::vector<LogWeight> answers;      ///< Eight for each shape: by where the last move lies.
    std::vector<LogWeight> tactics;      ///< By Tactic.
    std::vector<LogWeight> self_ataris;  ///< By SelfAtari: the chance of playing it once drawn.

    friend bool operator==(const PolicyWeights&, const PolicyWeights&) = default;
};

/// What the tree's prior adds up for each move. All start at zero.
struct PriorWeights {
    PriorWeights();

    std::vector<LogWeight> features;
    ShapeTable shapes;

    friend bool operator==(const PriorWeights&, const PriorWeights&) = default;
};

/// All that hayago has learned from game records.
struct Weights {
    PolicyWeights policy;
    PriorWeights prior;

    friend bool operator==(const Weights&, const Weights&) = default;
};

}  // namespace hayago::playout
