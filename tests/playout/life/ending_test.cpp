#include "playout/life/ending.hpp"

#include <gtest/gtest.h>

#include "tests/playout/life/endgames.hpp"

namespace hayago::playout {
namespace {

/// Black's score after two passes, if the evaluator gives it the columns up to C, and the point A3
/// by `a3`. Nothing if it is not counted.
std::optional<float> counted(std::string_view rows, const Rules& rules, float a3 = 1) {
    const Root root{game_from(rows, rules)};
    Leaf leaf;
    leaf.line.push_back(Cell::none());
    leaf.line.push_back(Cell::none());
    for (const Point point : root.position().size.points()) {
        leaf.ownership[root.position().layout.cell(point)] = point.col <= 2 ? 0.9F : -0.9F;
    }
    leaf.ownership[root.position().layout.cell("A3"_pt)] = a3;
    return count_ending(leaf, root) ? std::optional{leaf.score} : std::nullopt;
}

constexpr std::string_view kStoneBehindTheWall = R"(
    . . X O .
    . . X O .
    O . X O .
    . . X O .
    . . X O . )";

TEST(CountingAnEnding, DeadStonesComeOffUnlessTheRulesSayTheyStay) {
    EXPECT_EQ(counted(kStoneBehindTheWall, Rules::chinese()), 15 - 10);
    EXPECT_EQ(counted(kStoneBehindTheWall, Rules::japanese()), 11 - 5);
    EXPECT_EQ(counted(kStoneBehindTheWall, Rules::tromp_taylor()), 5 - 11);
    EXPECT_EQ(counted(kWalls, Rules::stone_scoring()), 13 - 8);
}

TEST(CountingAnEnding, AStoneInDoubtOrAnOpenBorderLeavesItToTheEvaluator) {
    EXPECT_EQ(counted(kStoneBehindTheWall, Rules::chinese(), 0.5), std::nullopt);
    EXPECT_EQ(counted(R"(
        . . X O .
        . . X O .
        . . . O .
        . . X O .
        . . X O . )",
                      Rules::chinese()),
              std::nullopt);
}

TEST(CountingAnEnding, ANeutralPointIsNobodysByAreaAndMayHideALossByTerritory) {
    constexpr std::string_view kOneNeutralPoint = R"(
        . X . O .
        . X X O .
        . . X O .
        . . X O .
        . . X O . )";
    EXPECT_EQ(counted(kOneNeutralPoint, Rules::chinese()), 14 - 10);
    EXPECT_EQ(counted(kOneNeutralPoint, Rules::japanese()), std::nullopt);
}

}  // namespace
}  // namespace hayago::playout
