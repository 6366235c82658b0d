#include "playout/rollout/shape_classes.hpp"

#include <algorithm>

#include "playout/core/position.hpp"

namespace hayago::playout {
namespace {

using Neighbors = std::array<Neighbor, 8>;

/// Where each symmetry sends each direction.
constexpr auto kTurned = [] {
    std::array<std::array<int, 8>, kSymmetries> turned{};
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        for (int i = 0; i < 8; ++i) {
            turned[symmetry][i] = direction_of(transformed(kAround[i], symmetry));
        }
    }
    return turned;
}();

Neighbors with_colors_swapped(Neighbors around) {
    using enum Neighbor;
    constexpr std::array kSwapped{Empty, White, Black, WhiteInAtari, BlackInAtari, Edge};
    for (Neighbor& neighbor : around) neighbor = kSwapped[static_cast<int>(neighbor)];
    return around;
}

bool occurs_on_a_board(const Neighbors& around) {
    for (int side = 0; side < 4; ++side) {
        if (around[side] != Neighbor::Edge) continue;
        if (around[opposite(side)] == Neighbor::Edge) return false;
        for (int diagonal = 4; diagonal < 8; ++diagonal) {
            const bool beyond = kAround[diagonal].col == kAround[side].col ||
                                kAround[diagonal].row == kAround[side].row;
            if (beyond && around[diagonal] != Neighbor::Empty) return false;
        }
    }
    return true;
}

bool black_may_play(const Neighbors& around) {
    using enum Neighbor;
    const auto sides = [&](Neighbor kind) { return count_sides(around, kind); };
    if (sides(Empty) + sides(Black) + sides(WhiteInAtari) == 0) return false;
    const bool surrounded = sides(Black) + sides(BlackInAtari) + sides(Edge) == 4;
    const auto flaws =
        std::count(around.begin() + 4, around.end(), White) + (sides(Edge) > 0 ? 1 : 0);
    return !surrounded || flaws >= 2;
}

}  // namespace

const ShapeClasses& ShapeClasses::all() {
    static const ShapeClasses kClasses;
    return kClasses;
}

ShapeClasses::ShapeClasses() : classes_(ShapeCode::kCount), swapped_(ShapeCode::kCount) {
    for (unsigned code = 0; code < ShapeCode::kCount; ++code) {
        const Neighbors around = ShapeCode{code}.neighbors();
        swapped_[code] = ShapeCode::of(with_colors_swapped(around)).value;
        if (classes_[code].id < 0 && occurs_on_a_board(around) && black_may_play(around)) {
            add_class(ShapeCode{code});
        }
    }
}

void ShapeClasses::add_class(ShapeCode example) {
    const Neighbors around = example.neighbors();
    for (const std::array<int, 8>& turned : kTurned) {
        Neighbors image{};
        for (int i = 0; i < 8; ++i) image[turned[i]] = around[i];
        Class& member = classes_[ShapeCode::of(image).value];
        if (member.id < 0) member.directions.fill(7);
        member.id = count();
        // In a symmetrical shape, directions that look alike all map to the lowest of them.
        for (std::uint8_t i = 0; i < 8; ++i) {
            member.directions[turned[i]] = std::min(member.directions[turned[i]], i);
        }
    }
    examples_.push_back(example);
}

}  // namespace hayago::playout
