#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "playout/rollout/shape_code.hpp"

namespace hayago::playout {

/// Numbers the 3x3 shapes that a mover may play in. Shapes that differ only by a rotation, a
/// reflection or a swap of colours and mover share a number, and so share their weights.
class ShapeClasses {
public:
    struct Class {
        int id = -1;  ///< Negative for a suicide, the mover's eye, or a shape no board has.
        std::array<std::uint8_t, 8> directions{};  ///< How this shape's map onto its class's.
    };

    [[nodiscard]] static const ShapeClasses& all();

    [[nodiscard]] const Class& of(Color mover, ShapeCode shape) const {
        return classes_[mover == Color::Black ? shape.value : swapped_[shape.value]];
    }
    [[nodiscard]] int count() const { return static_cast<int>(examples_.size()); }
    /// A shape of the class, with Black to move, whose directions are the class's own.
    [[nodiscard]] ShapeCode example(int id) const { return examples_[id]; }

private:
    ShapeClasses();
    void add_class(ShapeCode example);

    std::vector<Class> classes_;     ///< By code, for Black.
    std::vector<unsigned> swapped_;  ///< By code, the code with the colours exchanged.
    std::vector<ShapeCode> examples_;
};

}  // namespace hayago::playout
