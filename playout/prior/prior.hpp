#pragma once

#include <span>
#include <vector>

#include "playout/kernel/kernel.hpp"
#include "playout/model/weights.hpp"
#include "playout/prior/shapes.hpp"

namespace hayago::playout {

struct RatedMove {
    Cell cell;
    float probability = 0;

    /// Likelier first, in an order that leaves no ties.
    friend bool operator<(const RatedMove& left, const RatedMove& right) {
        return left.probability > right.probability ||
               (left.probability == right.probability && left.cell.index() > right.cell.index());
    }
};

/// Says how likely a strong player is to choose each move: a softmax over the summed weights of
/// each move's shapes and features.
class Prior {
public:
    /// `weights` must outlive the prior. A `power` above one sharpens it.
    explicit Prior(const PriorWeights& weights, float power = 1)
        : weights_{&weights}, power_{power} {}

    /// Rates the pass and every move that simple ko allows, suicides aside, in no useful order.
    /// The result lasts until the next call.
    [[nodiscard]] std::span<RatedMove> rate(Surveyor& position);

private:
    const PriorWeights* weights_;
    float power_;
    Survey survey_;
    ShapeReader shapes_;
    std::vector<Point> points_;
    std::vector<int> sums_;
    std::vector<RatedMove> moves_;
};

}  // namespace hayago::playout
