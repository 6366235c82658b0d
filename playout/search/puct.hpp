#pragma once

#include <cstddef>

#include "playout/core/random.hpp"
#include "playout/core/tuning.hpp"
#include "playout/search/node.hpp"

namespace hayago::playout {

/// Spreads the root's visits over more moves, for an analysis.
struct RootNoise {
    float amount;
    Random& random;
};

/// The arithmetic of the graph search: which move to visit, and what a position is worth. The
/// caller holds the node's lock.
class Puct {
public:
    Puct(const Tuning& tuning, Size size);

    /// Counts points from that score on.
    void expect_score(float score) { utility_.usual_score = score; }
    [[nodiscard]] float utility_for(Color color, const Value& value) const {
        return sign_for(color) * utility_.of(value);
    }

    /// The index of the edge that most deserves a visit, or their number for the next untried move.
    /// `at_root` is null elsewhere.
    [[nodiscard]] std::size_t most_urgent(const Node& node, Color mover,
                                          const RootNoise* at_root) const;
    /// Works out the node's value, from its own evaluation and its moves.
    void update(Node& node, Color mover) const;

private:
    [[nodiscard]] float exploration(const Value& value) const;
    [[nodiscard]] Value mean_of_moves(const Node& node, Color mover) const;

    Tuning tuning_;
    Utility utility_;
};

}  // namespace hayago::playout
