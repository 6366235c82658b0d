#include "playout/search/puct.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hayago::playout {
namespace {

/// The standard deviation of utility in an ordinary position.
constexpr float kUsualSpread = 0.12F;
/// In those. A fight with more would be spoiled by all the blunders tried in it.
constexpr float kWidestSpread = 1.25F;
/// In a fight that is read, a move further than this behind the most visited one is a blunder.
/// Elsewhere it may as well be the network that errs.
constexpr float kHonestDoubt = 0.15F;
constexpr float kCostOfBlunder = 8;
/// Visits in flight take up to this from a move's utility, which steers other threads elsewhere.
constexpr float kVirtualLoss = 0.3F;

/// A weighted mean of values, with their spread.
class ValueSum {
public:
    /// `origin` is near them, so that their squares keep their precision.
    explicit ValueSum(float origin) : origin_{origin} {}

    void add(const Value& value, float utility, float weight) {
        const float gain = value.score - origin_;
        weight_ += weight;
        wins_ += weight * value.win_rate;
        gains_ += weight * gain;
        gain_squares_ += weight * (gain * gain + value.score_variance);
        utilities_ += weight * utility;
        utility_squares_ += weight * (utility * utility + value.variance);
    }

    [[nodiscard]] Value mean(const Utility& utility) const {
        const float gain = gains_ / weight_;
        const float mean_utility = utilities_ / weight_;
        Value mean{
            .win_rate = wins_ / weight_,
            .score = origin_ + gain,
            .variance = std::max(utility_squares_ / weight_ - mean_utility * mean_utility, 0.F),
            .score_variance = std::max(gain_squares_ / weight_ - gain * gain, 0.F)};
        mean.excess = mean_utility - utility.of(mean);
        return mean;
    }

private:
    float origin_;
    float weight_ = 0;
    float wins_ = 0;
    float gains_ = 0;
    float gain_squares_ = 0;
    float utilities_ = 0;
    float utility_squares_ = 0;
};

/// A visit wasted at the root spoils no value, so its priors are flatter. Noise flattens them
/// further and, half of the time, adds about half its amount, as KataGo's `wideRootNoise` does.
void widen(float& prior, float& utility, float power, const RootNoise& noise) {
    prior = std::pow(prior, power / (4 * noise.amount + 1));
    if (noise.amount == 0) return;
    float normal = -3;
    for (int i = 0; i < 3; ++i) normal += 2 * noise.random.fraction();
    utility += noise.amount / 2 * std::max(normal, 0.F);
}

}  // namespace

Puct::Puct(const Tuning& tuning, Size size)
    : tuning_{tuning},
      utility_{.weight = tuning.score_utility,
               .scale = std::sqrt(static_cast<float>(size.area()))} {}

// Where the values are all alike, the priors have little more to find.
float Puct::exploration(const Value& value) const {
    const auto visits = static_cast<float>(value.visits);
    const float spread =
        std::sqrt((visits * value.variance + 2 * kUsualSpread * kUsualSpread) / (visits + 1));
    return (tuning_.puct + tuning_.puct_growth * std::log(1 + visits / 500)) * std::sqrt(visits) *
           std::lerp(1.F, std::min(spread / kUsualSpread, kWidestSpread), tuning_.puct_spread);
}

std::size_t Puct::most_urgent(const Node& node, Color mover, const RootNoise* at_root) const {
    const Value value = node.value.load();
    const float usual_utility = utility_for(mover, value);
    const float scale = exploration(value);
    std::size_t best = 0;
    float highest = std::numeric_limits<float>::lowest();
    const auto consider = [&](std::size_t index, float prior, float utility, float tries) {
        if (at_root != nullptr) widen(prior, utility, tuning_.root_power, *at_root);
        const float urgency = utility + scale * prior / (1 + tries);
        if (urgency > highest) best = index;
        highest = std::max(highest, urgency);
    };

    float explored = 0;
    for (std::size_t i = 0; i < node.edges.size(); ++i) {
        const Node::Edge& edge = node.edges[i];
        const Value after = edge.child->value.load();
        const auto flying =
            static_cast<float>(edge.child->in_flight.load(std::memory_order_relaxed));
        const float tries = static_cast<float>(edge.visits) + flying;
        float utility = after.visits > 0 ? utility_for(mover, after) : usual_utility;
        if (flying > 0) utility -= kVirtualLoss * flying / (tries + 1);
        consider(i, unpacked(edge.prior), utility, tries);
        explored += unpacked(edge.prior);
    }
    if (node.has_untried_move()) {
        // The moves so far may all have been mistakes, so the position's own evaluation has a say.
        const float expected =
            std::lerp(utility_for(mover, node.own), usual_utility, explored * explored);
        consider(node.edges.size(), unpacked(node.next.prior),
                 expected - tuning_.first_play * std::sqrt(explored), 0);
    }
    return best;
}

// A move that has been refuted would not be played, so the surer that is, the less it weighs.
Value Puct::mean_of_moves(const Node& node, Color mover) const {
    struct Tried {
        Value value;
        float utility;
        float visits;
    };
    FixedList<Tried, kMaxPoints + 1> moves;
    std::int32_t visits = 0;
    float utilities = 0;
    float floor = 0;
    float ceiling = node.has_untried_move() ? 1 : 0;
    for (const Node::Edge& edge : node.edges) {
        const Value after = edge.child->value.load();
        floor = std::max(floor, edge.visits > 0 ? after.floor_for(mover) : 0);
        ceiling = std::max(ceiling, after.ceiling_for(mover));
        if (edge.visits == 0) continue;
        moves.push_back({after, utility_.of(after), static_cast<float>(edge.visits)});
        visits += edge.visits;
        utilities += static_cast<float>(edge.visits) * utility_.of(after);
    }
    if (visits == 0) return {};

    const float usual = utilities / static_cast<float>(visits);
    const float leading = std::ranges::max_element(moves, {}, &Tried::visits)->utility;
    ValueSum sum{node.own.score};
    for (const auto& [after, utility, tries] : moves) {
        const float loss = (node.is_read ? kCostOfBlunder : 0) *
                           std::max(sign_for(mover) * (leading - utility) - kHonestDoubt, 0.F);
        const float lead =
            tuning_.favor * sign_for(mover) * (utility - usual) * std::sqrt(std::sqrt(tries));
        sum.add(after, utility, tries * (1 + lead / (1 + std::abs(lead))) / (1 + loss * loss));
    }
    Value mean = sum.mean(utility_);
    mean.visits = visits;
    const bool is_black = mover == Color::Black;
    mean.least = result_with(is_black ? floor : 1 - ceiling);
    mean.most = result_with(is_black ? ceiling : 1 - floor);
    return mean;
}

void Puct::update(Node& node, Color mover) const {
    const Value moves = mean_of_moves(node, mover);
    const auto visits = static_cast<float>(moves.visits);
    Value own = node.own;
    if (node.bias != nullptr && node.state == Node::State::Open) {
        const float weight = std::sqrt(visits * std::sqrt(visits));
        const Bias::Evidence evidence{weight * (utility_.of(moves) - utility_.of(own)), weight};
        if (weight > 0) node.bias->replace(std::exchange(node.evidence, evidence), evidence);
        own.excess += tuning_.bias * node.bias->mean();
    }
    if (moves.visits == 0) return node.value.store(own);

    ValueSum sum{own.score};
    sum.add(own, utility_.of(own), static_cast<float>(own.visits));
    sum.add(moves, utility_.of(moves), visits);
    Value value = sum.mean(utility_);
    value.visits = own.visits + moves.visits;
    value.least = moves.least;
    value.most = moves.most;
    value.win_rate = std::clamp(value.win_rate, win_rate_of(value.least), win_rate_of(value.most));
    node.value.store(value);
}

}  // namespace hayago::playout
