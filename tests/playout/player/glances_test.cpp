#include <hayago/glance.hpp>

#include <gmock/gmock.h>

#include "tests/support/diagram.hpp"

namespace hayago {
namespace {

TEST(Glances, OurOwnNetworkAnswersForTheMoverAndLeavesOutAKo) {
    Game game{diagram(R"(
        . . . . . . .
        . X . X . X .
        . . . . . . .
        . X O . . X .
        X O . O . . .
        . X O . X . .
        . . . . . . . )"),
              Color::Black};
    game.play({Color::Black, "C3"_pt});
    Glances glances;
    const Glance glance = glances.at(game);
    EXPECT_LT(glance.lead, -10);
    EXPECT_LT(glance.ownership["F6"_pt], 0);
    EXPECT_FALSE(glance.policy["B3"_pt].has_value());
    double total = glance.pass;
    for (const std::optional<double> share : glance.policy) total += share.value_or(0);
    EXPECT_NEAR(total, 1, 1e-6);

    static_cast<void>(glances.at(Game{Size{9}}));
    EXPECT_EQ(glances.at(game).lead, glance.lead);
}

}  // namespace
}  // namespace hayago
