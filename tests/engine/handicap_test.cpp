#include <tuple>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

TEST(FixedHandicap, FollowsTheGtpTable) {
    EXPECT_EQ(fixed_handicap(Size{19}, 3), "D4 Q16 D16"_pts);
    EXPECT_EQ(fixed_handicap(Size{19}, 5), "D4 Q16 D16 Q4 K10"_pts);
    EXPECT_EQ(fixed_handicap(Size{19}, 8), "D4 Q16 D16 Q4 D10 Q10 K4 K16"_pts);
    EXPECT_EQ(fixed_handicap(Size{9, 13}, 7), "C4 G10 C10 G4 C7 G7 E7"_pts);
}

TEST(FixedHandicap, NeedsStarPoints) {
    EXPECT_EQ(max_fixed_handicap(Size{6}), 0);
    EXPECT_EQ(max_fixed_handicap(Size{7}), 4);
    EXPECT_EQ(max_fixed_handicap(Size{9, 12}), 4);
    EXPECT_THROW(std::ignore = fixed_handicap(Size{19}, 1), std::invalid_argument);
    EXPECT_THROW(std::ignore = fixed_handicap(Size{19}, 10), std::invalid_argument);
}

TEST(FreeHandicap, CanFillAllButOnePoint) {
    for (const Size size : {Size{2}, Size{5}, Size{3, 25}, Size{9}, Size{25}}) {
        const std::vector<Point> stones = free_handicap(size, size.area() - 1);
        Game game{size};
        game.place_handicap(stones);
        EXPECT_EQ(std::ssize(game.board().stones(Color::Black)), size.area() - 1);
        EXPECT_THROW(std::ignore = free_handicap(size, size.area()), std::invalid_argument);
    }
}

TEST(FreeHandicap, SpreadsOutAndKeepsOffTheEdge) {
    Game game{Size{19}};
    game.place_handicap(free_handicap(game.size(), 25));
    for (const Chain& chain : game.board().chains()) {
        EXPECT_EQ(chain.stones.size(), 1U) << game.board();
        EXPECT_EQ(chain.liberties.size(), 4U) << game.board();
    }
}

TEST(Handicap, IsNotAMoveAndGivesWhiteTheTurn) {
    Game game{Size{9}};
    game.place_handicap("C3 G7"_pts);
    EXPECT_EQ(game.handicap(), 2);
    EXPECT_EQ(game.to_move(), Color::White);
    EXPECT_FALSE(game.undo());
    EXPECT_THROW(game.place_handicap("C7 G3"_pts), std::invalid_argument);
}

TEST(Handicap, ABadListChangesNothing) {
    Game game{Size{9}};
    for (const auto& stones : {"C3"_pts, "C3 C3"_pts, "C3 K10"_pts}) {
        EXPECT_THROW(game.place_handicap(stones), std::invalid_argument);
    }
    EXPECT_EQ(game.board(), Board{Size{9}});
    EXPECT_EQ(game.to_move(), Color::Black);
}

}  // namespace
}  // namespace hayago
