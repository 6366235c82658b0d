// The build compiles this file once for each instruction set.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "playout/core/vector_words.hpp"
#include "playout/rave/policy.hpp"

namespace hayago::playout::HAYAGO_KERNEL {
namespace {

using namespace rave;
using Register = VectorOf<kWidestLimbs>::Type;

/// Chooses by prior, win rate and rapid action value estimation. RAVE credits a move with every
/// playout in which its side was the first to play on its point, and the more the sooner that was.
///
/// Each loop over a node's moves compiles to vector code.
template <int Side, Sharing Mode>
class RavePolicy final : public TreePolicy {
public:
    RavePolicy(Size size, const Tuning& tuning)
        : tuning_{tuning}, fade_{tuning.rave_early / static_cast<float>(size.area())} {}

    [[nodiscard]] Choice most_urgent(Node& node, int visits) const override {
        if constexpr (Mode == Sharing::Shared) {
            // Word by word, the loads would wait for one cache line after another.
            node.visits.prefetch();
            node.wins.prefetch();
            node.rave_weights.prefetch();
            node.rave_rates.prefetch();
            __builtin_prefetch(&node.prior_roots.front());
            __builtin_prefetch(&node.prior_roots.back());
        }
        const float exploration = tuning_.exploration * std::sqrt(static_cast<float>(visits));
        const auto counts = node.visits.load<Mode, Register>();
        const auto wins = node.wins.load<Mode, Register>();
        const auto rave_weights = node.rave_weights.load<Mode, Register>();
        const auto rave_rates = node.rave_rates.load<Mode, Register>();

        std::int32_t best = -1;
        for (int i = 0; i < Node::kMoves; ++i) {
            const auto count = static_cast<float>(counts[i]);
            // RAVE is biased, so however much of it there is, it is worth only so many real visits.
            const float trusted =
                tuning_.rave_visits * rave_weights[i] / (tuning_.rave_visits + rave_weights[i]);
            const float root = node.prior_roots[i];
            const float virtual_wins = tuning_.prior_wins * root;
            const float all_wins =
                static_cast<float>(wins[i]) + trusted * rave_rates[i] + virtual_wins;
            const float urgency = all_wins / (count + trusted + virtual_wins) +
                                  exploration * root * root / (1 + count);
            // Positive floats order like their bits, so the slot can ride in the lowest five.
            const std::int32_t bid =
                (std::bit_cast<std::int32_t>(urgency) | (Node::kMoves - 1)) - i;
            best = std::max(best, bid | -std::int32_t{i >= node.count});
        }
        if (best < 0) return {};
        return {{&node, Node::kMoves - 1 - best % Node::kMoves}, std::bit_cast<float>(best)};
    }

    void review(std::span<const Cell> moves) override {
        moves_ = moves;
        noted_from_ = static_cast<int>(moves.size());
        first_ply_.fill(kNever);
    }

    void credit(Node& node, int ply, Reward reward) override {
        note_moves_from(ply);
        const auto plies = look_up(first_ply_, node.cells);
        auto weights = node.rave_weights.load<Mode, Register>();
        auto rates = node.rave_rates.load<Mode, Register>();
        for (int i = 0; i < Node::kMoves; ++i) {
            const int delay = plies[i] - ply;
            const auto is_ours = static_cast<float>(~delay & int{plies[i] != kNever});
            const float bonus = tuning_.rave_early - fade_ * static_cast<float>(delay);
            const float weight = is_ours * (1 + std::max(bonus, 0.F));
            weights[i] = std::min(weights[i] + weight, kMostWeight);
            rates[i] += (reward.value - rates[i]) * weight / weights[i];
        }
        node.rave_weights.store<Mode>(weights);
        node.rave_rates.store<Mode>(rates);
    }

private:
    static constexpr std::int16_t kNever = -1;
    /// Beyond this, one more playout would be lost in a float's rounding.
    static constexpr float kMostWeight = 1 << 18;

    void note_moves_from(int ply) {
#pragma GCC unroll 4
        for (int i = noted_from_ - 1; i >= ply; --i) {
            first_ply_[moves_[i]] = static_cast<std::int16_t>(i);
        }
        noted_from_ = ply;
        first_ply_[Cell::none()] = kNever;
    }

    Tuning tuning_;
    float fade_;  ///< What each ply of delay takes from the bonus for being early.
    std::span<const Cell> moves_;
    int noted_from_ = 0;  ///< The moves from here on are in `first_ply_`.
    CellMap<std::int16_t, Side> first_ply_;
};

template <class Bits>
using LoneRave = RavePolicy<Bits::kSide, Sharing::Alone>;
template <class Bits>
using SharedRave = RavePolicy<Bits::kSide, Sharing::Shared>;

std::unique_ptr<TreePolicy> make_rave(Size size, const Tuning& tuning, Sharing sharing) {
    return sharing == Sharing::Alone ? make_for<TreePolicy, LoneRave>(size, tuning)
                                     : make_for<TreePolicy, SharedRave>(size, tuning);
}

}  // namespace

extern const RaveKernel kRaveKernel;
[[gnu::used]] constinit const RaveKernel kRaveKernel{.policy = make_rave};

}  // namespace hayago::playout::HAYAGO_KERNEL
