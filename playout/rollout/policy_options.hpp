#pragma once

#include <cstdint>
#include <vector>

#include "playout/core/position.hpp"
#include "playout/rollout/shape_code.hpp"
#include "playout/tactics/self_atari.hpp"

namespace hayago::playout {

/// Why the last move calls for a reply. Each reason has up to kGrades weights.
enum class Reason : std::uint8_t {
    CaptureLast,    ///< Take the stones just played.
    AtariLast,      ///< Put them in atari.
    CaptureToSave,  ///< Help a chain that is short of liberties by taking a neighbour.
    Escape,         ///< Run from atari.
    Extend,         ///< Add liberties to a chain that has two or three.
    Race,           ///< Fill a liberty of its neighbour instead.
    VitalPoint,     ///< Kill a big eye.
    RetakeKo,
};

/// A reason and its grade, as the index of a weight.
struct Tactic {
    static constexpr int kGrades = 24;
    static constexpr int kCount = kGrades * (static_cast<int>(Reason::RetakeKo) + 1);

    constexpr Tactic(Reason reason, int grade)
        : index{static_cast<int>(reason) * kGrades + grade} {}

    int index;
};

/// Everything that the learned policy weighs in one position.
struct PolicyOptions {
    struct Spot {
        Cell cell;
        ShapeCode shape;
        SelfAtari self_atari = SelfAtari::None;
        int last_move_direction = -1;  ///< Where the last move lies in kAround, if it does.
    };
    struct Reply {
        Cell cell;
        Tactic tactic;
    };

    std::vector<Spot> spots;  ///< The legal points that are not the mover's eyes.
    std::vector<Reply> replies;
};

/// Shows the learned policy's options along a game, for training and tests.
class PolicyObserver {
public:
    virtual ~PolicyObserver() = default;
    virtual void set_root(const Position& root) = 0;
    virtual void play(Cell cell) = 0;
    virtual void list_options(PolicyOptions& options) const = 0;
};

}  // namespace hayago::playout
