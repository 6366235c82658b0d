#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "playout/core/log_weight.hpp"
#include "playout/core/tuning.hpp"
#include "playout/rollout/policy_options.hpp"
#include "playout/rollout/shape_code.hpp"
#include "playout/rollout/weight_map.hpp"

namespace hayago::playout {

/// What learned playouts draw their moves by. All start at zero.
struct PolicyWeights {
    PolicyWeights();

    std::vector<LogWeight> shapes;       ///< By ShapeClasses id.
    std::vector<LogWeight> answers;      ///< Eight for each shape: by where the last move lies.
    std::vector<LogWeight> tactics;      ///< By Tactic.
    std::vector<LogWeight> self_ataris;  ///< By SelfAtari: the chance of playing it once drawn.

    friend bool operator==(const PolicyWeights&, const PolicyWeights&) = default;
};

/// The learned policy's weights as whole numbers, laid out for playouts to look up.
class PolicyTable {
public:
    // With kMaxExtraWeights, these limits keep the sum of all weights within 32 bits.
    static constexpr std::uint32_t kMaxShapeWeight = 1U << 20U;
    static constexpr std::uint32_t kMaxExtraWeight = 1U << 27U;

    PolicyTable(const PolicyWeights& weights, const Tuning& tuning);

    /// All that is known of a shape, in a quarter of a cache line.
    struct alignas(16) Entry {
        WeightPair weights;  ///< Zero for a suicide, and for a colour's own eye.
        /// By the direction of the last move: an index into the powers, and kEyeBorder.
        std::array<std::uint8_t, 8> answers{};
    };
    /// Marks a point that looks like part of a small eye space of the last mover's.
    static constexpr std::uint8_t kEyeBorder = 1;

    /// `shape` may also be ShapeCode::kCount, the code of a cell where nobody can play.
    [[nodiscard]] const Entry& operator[](ShapeCode shape) const { return entries_[shape.value]; }
    /// The extra weight of a move beside the last one.
    [[nodiscard]] std::uint32_t answer_weight(std::uint8_t answer) const { return powers_[answer]; }
    /// The extra weight of a tactical reply on a point whose shape has `shape_weight`.
    [[nodiscard]] std::uint32_t reply_weight(Tactic tactic, std::uint32_t shape_weight) const {
        const float weight = tactics_[tactic.index] * static_cast<float>(shape_weight);
        return static_cast<std::uint32_t>(std::min(weight, float{kMaxExtraWeight}));
    }
    /// What is left of `shape_weight` for a self-atari. Only a ruinous one gets nothing.
    [[nodiscard]] std::uint32_t self_atari_weight(SelfAtari kind,
                                                  std::uint32_t shape_weight) const {
        const float weight = acceptance_[static_cast<int>(kind)] * static_cast<float>(shape_weight);
        return kind == SelfAtari::Ruinous ? 0 : std::max(static_cast<std::uint32_t>(weight), 1U);
    }

private:
    std::vector<Entry> entries_;
    std::array<std::uint32_t, 256> powers_{};
    std::array<float, Tactic::kCount> tactics_{};
    std::array<float, kSelfAtariKinds> acceptance_{};
};

}  // namespace hayago::playout
