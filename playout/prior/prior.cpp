#include "playout/prior/prior.hpp"

#include <algorithm>
#include <cmath>

#include "playout/prior/features.hpp"

namespace hayago::playout {
namespace {

/// The highest odds that a pass may have against all other moves together.
///
/// The weights favour a pass wherever every stone looks unlike those in the records, as on a tiny
/// board. That is a reason to pass only once the board is well filled.
float pass_limit(const BoardFacts& facts) {
    const float filled =
        static_cast<float>(facts.stones.size() + 1) / static_cast<float>(facts.size.area());
    return filled * filled * filled;
}

}  // namespace

PriorWeights::PriorWeights() : features(FeatureReader::count()) {}

void Prior::rate(BoardReader& position, std::vector<RatedMove>& moves,
                 std::vector<MoveTactics>* tactics) {
    position.read_board(facts_);
    const Layout layout = Layout::holding(facts_.size);
    const FeatureReader features{facts_};
    const auto add_move = [&](Cell cell, const Features& list) {
        int sum = 0;
        for (const int feature : list) sum += weights_->features[feature].raw;
        sums_.push_back(sum);
        moves.push_back({cell});
    };

    points_.clear();
    sums_.clear();
    moves.clear();
    if (tactics != nullptr) tactics->clear();
    for (const Cell cell : facts_.legal_moves) {
        points_.push_back(layout.point(cell));
        const MoveTactics move = position.read(cell);
        if (tactics != nullptr) tactics->push_back(move);
        add_move(cell, features.read(points_.back(), move));
    }
    add_move(Cell::none(), features.read_pass());
    add_shapes();

    const int best = std::ranges::max(sums_);
    const float scale = power_ / LogWeight::kUnit;
    float total = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        // The floor keeps clear of denormal numbers, which are slow.
        float odds = std::exp(std::max(scale * static_cast<float>(sums_[i] - best), -30.F));
        if (moves[i].cell.is_none() && i > 0) odds = std::min(odds, total * pass_limit(facts_));
        total += moves[i].probability = odds;
    }
    for (RatedMove& move : moves) move.probability /= total;
}

void Prior::add_shapes() {
    using enum ShapeReader::Nests;
    const ShapeTable& table = weights_->shapes;
    shapes_.set_position(facts_);
    ShapeMemory& memory = memories_[facts_.to_move];
    memory.move_to(facts_);

    forgotten_.clear();
    for (const Point point : points_) {
        if (memory.knows(point)) continue;
        memory.begin(point);
        forgotten_.push_back(point);
    }
    for (const auto [move, ring, slot] : shapes_.match(forgotten_, table, OfStones)) {
        memory.add(forgotten_[move], ring, table.weight(slot).raw);
    }
    for (std::size_t i = 0; i < points_.size(); ++i) sums_[i] += memory.worth(points_[i]);
    for (const auto [move, ring, slot] : shapes_.match(points_, table, Marked)) {
        sums_[move] += table.weight(slot).raw;
    }
}

}  // namespace hayago::playout
