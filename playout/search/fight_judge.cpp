#include "playout/search/fight_judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hayago::playout {
namespace {

constexpr int kPositionsAtFirst = 12'000;
/// Each leaf adds a position for this many points, as a larger board takes longer to evaluate.
constexpr int kPointsPerPosition = 4;

constexpr float kSureOwnership = 0.8F;
/// Reading says little of points, so it steps in only where the network has the result in doubt.
constexpr float kAgreedOwnership = 0.5F;
constexpr float kLeastDoubt = 2;
constexpr int kSpreadingRounds = 4;

}  // namespace

void FightJudge::set_root(const Root& root) {
    root_ = &root;
    has_looked_ = false;
    budget_ = kPositionsAtFirst;
}

bool FightJudge::correct(Leaf& leaf, std::vector<Cell>& vital_moves) {
    if (!std::exchange(has_looked_, true)) {
        fights_ = Fight::all_on(root_->board());
        // What is too deep to read now would take all the time from the rest.
        std::erase_if(fights_, [&](Fight& fight) {
            const int share = budget_ / 2;
            int left = share;
            const Fate fate = fight.read(root_->mover_at(0), {}, left).fate;
            budget_ -= share - left;
            return fate == Fate::Unknown && left == 0;
        });
    }
    budget_ =
        std::min(budget_ + root_->position().size.area() / kPointsPerPosition, kPositionsAtFirst);

    float gain = 0;
    bool has_decided_one = false;
    std::vector<const Fight*> corrected;
    for (Fight& fight : fights_) {
        if (!walls_stand(leaf, fight)) continue;
        const auto [fate, move] = fight.read(root_->mover_at(0), leaf.line, budget_);
        if (fate == Fate::Unknown) continue;
        has_decided_one = true;
        if (!move.is_none()) vital_moves.push_back(move);
        const Chain& target = fight.target();
        const float owner = sign_for(fate == Fate::Safe ? target.color : opponent(target.color));
        if (owner * mean_ownership(leaf, target) >= kAgreedOwnership) continue;
        for (const Point stone : target.stones) gain += set_owner(leaf, stone, owner);
        corrected.push_back(&fight);
    }
    for (const Fight* fight : corrected) gain += spread_owners(leaf, *fight);
    if (!corrected.empty()) add_points(leaf, gain);
    if (has_decided_one) agree_with_count(leaf);
    return has_decided_one;
}

float FightJudge::mean_ownership(const Leaf& leaf, const Chain& chain) const {
    float sum = 0;
    for (const Point stone : chain.stones) {
        sum += leaf.ownership[root_->position().layout.cell(stone)];
    }
    return sum / static_cast<float>(chain.stones.size());
}

bool FightJudge::walls_stand(const Leaf& leaf, const Fight& fight) const {
    return std::ranges::all_of(fight.walls(), [&](const Chain& wall) {
        return sign_for(wall.color) * mean_ownership(leaf, wall) > kSureOwnership;
    });
}

float FightJudge::set_owner(Leaf& leaf, Point point, float owner) const {
    return owner - std::exchange(leaf.ownership[root_->position().layout.cell(point)], owner);
}

float FightJudge::spread_owners(Leaf& leaf, const Fight& fight) const {
    const Position& position = root_->position();
    float gain = 0;
    for (int round = 0; round < kSpreadingRounds; ++round) {
        for (const Point point : fight.area()) {
            float sum = 0;
            float count = 0;
            for (const auto [col, row] : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                const Point neighbor{point.col + col, point.row + row};
                if (!position.size.contains(neighbor)) continue;
                sum += leaf.ownership[position.layout.cell(neighbor)];
                ++count;
            }
            gain += set_owner(leaf, point, sum / count);
        }
    }
    return gain;
}

// The more the score changes, the less is kept of the network's feeling for the position.
void FightJudge::add_points(Leaf& leaf, float gain) const {
    const double side = std::sqrt(root_->position().size.area());
    const auto usual_logit = [&] {
        return 2 * std::asinh(4 * std::clamp(root_->virtual_lead(leaf.score), -1e4, 1e4) / side);
    };
    const double rate = std::clamp<double>(leaf.win_rate, 1e-6, 1 - 1e-6);
    const double feeling = std::log(rate / (1 - rate)) - usual_logit();
    leaf.score += gain;
    const double logit = usual_logit() + feeling * side / (side + 4 * std::abs(gain));
    leaf.win_rate = static_cast<float>(1 / (1 + std::exp(-logit)));
}

// Once the fights are decided, little may be left in doubt. The network's lead and win rate are
// hedged against losing them, so they are brought within what its ownership allows.
void FightJudge::agree_with_count(Leaf& leaf) const {
    const Position& position = root_->position();
    auto counted = static_cast<float>(root_->score(leaf.line, 0));
    float doubt = kLeastDoubt;
    for (int row = 0; row < position.size.height; ++row) {
        for (int col = 0; col < position.size.width; ++col) {
            const float owner = leaf.ownership[position.layout.cell({col, row})] / kSureOwnership;
            counted += std::clamp(owner, -1.F, 1.F);
            doubt += std::max(1 - std::abs(owner), 0.F);
        }
    }
    const float gain = std::clamp(leaf.score, counted - doubt, counted + doubt) - leaf.score;
    if (gain != 0) add_points(leaf, gain);
    const double cushion = std::max(std::abs(root_->virtual_lead(counted)) - doubt, 0.0);
    const auto certainty = static_cast<float>(cushion / (cushion + doubt));
    leaf.win_rate = std::lerp(leaf.win_rate, root_->result_of(counted), certainty);
}

}  // namespace hayago::playout
