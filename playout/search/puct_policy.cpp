#include <cmath>

#include "playout/search/tree_policy.hpp"

namespace hayago::playout {
namespace {

/// Chooses by win rate, by score and by prior, as AlphaGo did. It trusts the network's values, and
/// learns nothing from the moves of playouts.
class PuctPolicy final : public TreePolicy {
public:
    PuctPolicy(Size size, const Tuning& tuning)
        : tuning_{tuning}, side_{std::sqrt(static_cast<float>(size.area()))} {}

    [[nodiscard]] Choice most_urgent(Node& node, Fork fork) const override {
        const Standing standing = standing_of(fork.first);
        const auto visits = static_cast<float>(fork.visits + 1);
        const float exploration =
            (tuning_.puct + tuning_.puct_growth * std::log(1 + visits / 500)) * std::sqrt(visits);

        Choice best;
        for (int slot = 0; slot < node.count; ++slot) {
            const Edge edge{&node, slot};
            const int tries = edge.visits();
            float urgency = exploration * edge.prior() / static_cast<float>(1 + tries);
            if (tries == 0) {
                urgency += standing.win_rate - tuning_.first_play * std::sqrt(standing.explored);
            } else {
                // Points count from the position's own score, so they matter however it is going.
                const float gain = sign_for(fork.mover) * (node.scores.mean(slot) - standing.score);
                urgency += static_cast<float>(edge.wins() / tries) +
                           tuning_.score_utility * gain / (std::abs(gain) + side_);
            }
            if (slot == 0 || urgency > best.urgency) best = {edge, urgency};
            if (tries == 0) break;  // The rest are untried too, and less likely.
        }
        return best;
    }

    void review(std::span<const Cell> /*moves*/) override {}
    void credit(Node& /*node*/, int /*ply*/, Reward /*reward*/) override {}

private:
    /// What the moves tried so far say of a position.
    struct Standing {
        float win_rate;
        float score;
        float explored;  ///< Their share of the prior.
    };

    static Standing standing_of(const Node& node) {
        double visits = 0;
        double wins = node.rave_rates.get(0);  // The position's own evaluation.
        double scores = 0;
        float explored = 0;
        for (int slot = 0; slot < node.count && node.visits.get(slot) > 0; ++slot) {
            const double tries = node.visits.get(slot);
            visits += tries;
            wins += node.wins.get(slot);
            scores += tries * node.scores.mean(slot);
            explored += node.prior_roots[slot] * node.prior_roots[slot];
        }
        return {static_cast<float>(wins / (visits + 1)),
                static_cast<float>(visits > 0 ? scores / visits : 0), explored};
    }

    Tuning tuning_;
    float side_;
};

}  // namespace

std::unique_ptr<TreePolicy> make_puct_policy(const Model& model, Size size) {
    return std::make_unique<PuctPolicy>(size, model.tuning());
}

}  // namespace hayago::playout
