#include "playout/rollout/policy_table.hpp"

#include <cmath>

#include "playout/rollout/shape_classes.hpp"

namespace hayago::playout {
namespace {

/// The logarithm of the whole number that stands for a weight of one.
constexpr float kLogUnit = 6.5F;
/// Steps of `powers_` for each factor of e. The last step stays below kMaxExtraWeight.
constexpr float kStepsPerLog = 13.7F;

Color color_of(Neighbor stone) {
    return stone == Neighbor::Black || stone == Neighbor::BlackInAtari ? Color::Black
                                                                       : Color::White;
}

/// Whether the point is walled in by the opponent as a part of a nakade shape would be.
bool borders_eye_space(const std::array<Neighbor, 8>& around, Color mover) {
    int open_sides = 0;
    int walls = 0;
    int intruders = 0;
    for (int i = 0; i < 8; ++i) {
        if (around[i] == Neighbor::Empty) {
            open_sides += is_diagonal(i) ? 0 : 1;
        } else if (around[i] == Neighbor::Edge) {
            walls += 3;  // With its diagonals.
        } else if (color_of(around[i]) != mover) {
            ++walls;
        } else {
            intruders += is_diagonal(i) ? 1 : 2;
        }
    }
    return (open_sides == 1 || open_sides == 2) && walls >= 5 && intruders <= 1;
}

/// Whether a stone here would stand alone with one liberty, and take nothing.
bool is_lone_self_atari(const std::array<Neighbor, 8>& around, Color mover) {
    const Neighbor enemy = mover == Color::Black ? Neighbor::White : Neighbor::Black;
    return count_sides(around, Neighbor::Empty) == 1 &&
           count_sides(around, enemy) + count_sides(around, Neighbor::Edge) == 3;
}

}  // namespace

PolicyWeights::PolicyWeights()
    : shapes(ShapeClasses::all().count()),
      answers(shapes.size() * kAround.size()),
      tactics(Tactic::kCount),
      self_ataris(kSelfAtariKinds) {}

PolicyTable::PolicyTable(const PolicyWeights& weights, const Tuning& tuning)
    : entries_(ShapeCode::kCount + 1) {
    for (std::size_t step = 2; step < powers_.size(); ++step) {
        powers_[step] =
            static_cast<std::uint32_t>(std::exp(static_cast<float>(step | 1U) / kStepsPerLog));
    }
    for (int i = 0; i < Tactic::kCount; ++i) {
        tactics_[i] = tuning.tactic_boost * std::exp(weights.tactics[i].value());
    }
    for (int i = 0; i < kSelfAtariKinds; ++i) {
        acceptance_[i] = std::exp(weights.self_ataris[i].value());
    }
    // The commonest self-ataris show in the shape. Its weight takes what discount they share, which
    // saves drawing them in vain.
    float& throw_in = acceptance_[static_cast<int>(SelfAtari::ThrowIn)];
    float& stone = acceptance_[static_cast<int>(SelfAtari::Stone)];
    const float lone_share = std::max(throw_in, stone);
    throw_in /= lone_share;
    stone /= lone_share;

    const ShapeClasses& classes = ShapeClasses::all();
    const float answer_boost = std::log(tuning.answer_boost);
    for (unsigned code = 0; code < ShapeCode::kCount; ++code) {
        Entry& entry = entries_[code];
        const std::array<Neighbor, 8> around = ShapeCode{code}.neighbors();
        for (const Color mover : {Color::Black, Color::White}) {
            const ShapeClasses::Class& shape = classes.of(mover, ShapeCode{code});
            if (shape.id < 0) continue;
            const float log_weight = kLogUnit +
                                     tuning.shape_power * weights.shapes[shape.id].value() +
                                     (is_lone_self_atari(around, mover) ? std::log(lone_share) : 0);
            const float weight = std::clamp(std::exp(log_weight), 1.F, float{kMaxShapeWeight});
            entry.weights.both += WeightPair::only(mover, static_cast<std::uint32_t>(weight)).both;

            for (int i = 0; i < 8; ++i) {
                if (around[i] == Neighbor::Empty || around[i] == Neighbor::Edge) continue;
                if (color_of(around[i]) == mover) continue;
                const float answer = weights.answers[8 * shape.id + shape.directions[i]].value();
                const float step = (log_weight + answer + answer_boost) * kStepsPerLog;
                const int power = static_cast<int>(std::clamp(step, 0.F, 255.F)) & ~kEyeBorder;
                entry.answers[i] = static_cast<std::uint8_t>(
                    power | (!is_diagonal(i) && borders_eye_space(around, mover) ? kEyeBorder : 0));
            }
        }
    }
}

}  // namespace hayago::playout
