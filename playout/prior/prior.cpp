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
float pass_limit(const Survey& survey) {
    const float filled =
        static_cast<float>(survey.stones.size() + 1) / static_cast<float>(survey.size.area());
    return filled * filled * filled;
}

}  // namespace

std::span<RatedMove> Prior::rate(Surveyor& position) {
    position.survey(survey_);
    const Layout layout = Layout::holding(survey_.size);
    const FeatureReader features{survey_};
    const auto add_move = [&](Cell cell, const Features& list) {
        int sum = 0;
        for (const int feature : list) sum += weights_->features[feature].raw;
        sums_.push_back(sum);
        moves_.push_back({cell});
    };

    points_.clear();
    sums_.clear();
    moves_.clear();
    for (const Cell cell : survey_.legal_moves) {
        points_.push_back(layout.point(cell));
        add_move(cell, features.read(points_.back(), position.read(cell)));
    }
    add_move(Cell::none(), features.read_pass());
    shapes_.set_position(survey_);
    for (const auto [move, slot] : shapes_.match(points_, weights_->shapes)) {
        sums_[move] += weights_->shapes.weight(slot).raw;
    }

    const int best = std::ranges::max(sums_);
    const float scale = power_ / LogWeight::kUnit;
    float total = 0;
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        // The floor keeps clear of denormal numbers, which are slow.
        float odds = std::exp(std::max(scale * static_cast<float>(sums_[i] - best), -30.F));
        if (moves_[i].cell.is_none() && i > 0) odds = std::min(odds, total * pass_limit(survey_));
        total += moves_[i].probability = odds;
    }
    for (RatedMove& move : moves_) move.probability /= total;
    return moves_;
}

}  // namespace hayago::playout
