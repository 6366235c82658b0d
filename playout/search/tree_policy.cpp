#include "playout/search/tree_policy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "playout/kernel/kernel.hpp"

namespace hayago::playout {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr int kNeverPlayed = Playout::kMaxMoves + Playout::kMaxOpening;

}  // namespace

Choice most_urgent(Node& node, int visits, const Tuning& tuning) {
    // Plain copies of the atomics, so that the arithmetic below compiles to vector code.
    std::array<std::int32_t, Node::kMoves> counts;
    std::array<float, Node::kMoves> rewards;
    std::array<std::uint64_t, Node::kMoves> rave;
    for (int i = 0; i < Node::kMoves; ++i) {
        counts[i] = node.visits[i].load(kRelaxed);
        rewards[i] = static_cast<float>(node.rewards[i].load(kRelaxed));
        rave[i] = node.rave[i].load(kRelaxed);
    }

    const float exploration = tuning.exploration * std::sqrt(static_cast<float>(visits));
    std::int32_t best = -1;
    for (int i = 0; i < Node::kMoves; ++i) {
        const auto count = static_cast<float>(counts[i]);
        const auto rave_count =
            static_cast<float>(static_cast<std::int32_t>(rave[i] >> Node::kRaveShift));
        const auto rave_rewards = static_cast<float>(static_cast<std::int32_t>(rave[i]));
        // RAVE is biased, so however much of it there is, it is worth only so many real visits.
        const float trust = tuning.rave_visits / (tuning.rave_visits + rave_count);
        const float root = node.prior_roots[i];
        const float virtual_wins = tuning.prior_wins * root;
        const float wins = (rewards[i] + trust * rave_rewards) / Reward::kWin + virtual_wins;
        const float urgency = wins / (count + trust * rave_count + virtual_wins) +
                              exploration * root * root / (1 + count);
        // Positive floats order like their bits, so the slot can ride in the lowest five.
        const std::int32_t bid = (std::bit_cast<std::int32_t>(urgency) | (Node::kMoves - 1)) - i;
        best = std::max(best, bid | -std::int32_t{i >= node.count});
    }
    if (best < 0) return {};
    return {{&node, Node::kMoves - 1 - best % Node::kMoves}, std::bit_cast<float>(best)};
}

RaveUpdate::RaveUpdate(Size size, const Tuning& tuning) : weights_(kNeverPlayed + 1) {
    for (int delay = 0; delay < Playout::kMaxMoves; delay += 2) {
        const float earliness =
            std::max(1 - static_cast<float>(delay) / static_cast<float>(size.area()), 0.F);
        weights_[delay] = static_cast<std::uint8_t>(std::lround(1 + tuning.rave_early * earliness));
    }
}

void RaveUpdate::start(std::span<const Cell> moves) {
    moves_ = moves;
    noted_from_ = static_cast<int>(moves.size());
    first_ply_.fill(kNeverPlayed);
}

void RaveUpdate::credit(Node& node, int ply, Reward reward) {
    for (int i = noted_from_ - 1; i >= ply; --i)
        first_ply_[moves_[i]] = static_cast<std::int16_t>(i);
    noted_from_ = ply;
    first_ply_[Cell::none()] = kNeverPlayed;

    const std::uint64_t entry = Node::rave_entry(reward);
    const std::uint8_t* weights = weights_.data();
    std::uint64_t all = 0;
    for (int i = 0; i < Node::kMoves; ++i) {
        const int delay = first_ply_[Cell{node.cells[i]}] - ply;
        const std::uint64_t sum = node.rave[i].load(kRelaxed) + weights[delay] * entry;
        node.rave[i].store(sum, kRelaxed);
        all |= sum;
    }
    // Long before the rewards could overflow, halve the evidence, which by then changes nothing.
    constexpr std::uint64_t kFull = std::uint64_t{1} << (Node::kRaveShift + 21);
    if (all < kFull) return;
    for (std::atomic<std::uint64_t>& rave : node.rave) {
        const std::uint64_t sum = rave.load(kRelaxed);
        if (sum >= kFull) rave.store((sum & ~Node::rave_entry({})) / 2, kRelaxed);
    }
}

}  // namespace hayago::playout
