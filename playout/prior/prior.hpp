#pragma once

#include <span>
#include <vector>

#include "playout/core/log_weight.hpp"
#include "playout/prior/board_reader.hpp"
#include "playout/prior/shape_memory.hpp"
#include "playout/prior/shapes.hpp"

namespace hayago::playout {

/// What the tree's prior adds up for each move. All start at zero.
struct PriorWeights {
    PriorWeights();

    std::vector<LogWeight> features;
    ShapeTable shapes;

    friend bool operator==(const PriorWeights&, const PriorWeights&) = default;
};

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
    /// `weights` must outlive the prior, unchanged. A `power` above one sharpens it.
    explicit Prior(const PriorWeights& weights, float power = 1)
        : weights_{&weights}, power_{power} {}

    /// Rates the pass and every move that simple ko allows, suicides aside, with the pass last.
    /// `tactics` gets what each of the others would do.
    void rate(BoardReader& position, std::vector<RatedMove>& moves,
              std::vector<MoveTactics>* tactics = nullptr);
    /// The same, in a list that lasts until the next call.
    [[nodiscard]] std::span<RatedMove> rate(BoardReader& position) {
        rate(position, moves_);
        return moves_;
    }
    /// Of the position last rated.
    [[nodiscard]] const BoardFacts& facts() const { return facts_; }

private:
    void add_shapes();

    const PriorWeights* weights_;
    float power_;
    BoardFacts facts_;
    ShapeReader shapes_;
    ByColor<ShapeMemory> memories_;
    std::vector<Point> points_;
    std::vector<Point> forgotten_;
    std::vector<int> sums_;
    std::vector<RatedMove> moves_;
};

}  // namespace hayago::playout
