#include "playout/prior/prior.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include <hayago/game.hpp>

#include "playout/core/position.hpp"
#include "playout/core/random.hpp"
#include "tests/playout/playouts.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

Grid<float> priors_of(const Game& game) {
    const Position position{game.board(), game.to_move(), game.moves()};
    const Factory factory{{}};
    const auto board_reader = factory.make_board_reader(game.size());
    board_reader->set_root(position);
    Prior prior{factory.prior()};
    Grid<float> priors{game.size()};
    for (const RatedMove move : prior.rate(*board_reader)) {
        if (!move.cell.is_none()) priors[position.layout.point(move.cell)] = move.probability;
    }
    return priors;
}

TEST(Prior, OpensInACorner) {
    const Grid<float> priors = priors_of(Game{Size{19}});
    EXPECT_GT(priors["Q16"_pt], 5 * priors["K10"_pt]);
    EXPECT_GT(priors["K10"_pt], 5 * priors["A1"_pt]);
}

TEST(Prior, DoesNotPassOnAnOpenBoardOfAnySize) {
    for (const Size size : {Size{3}, Size{5}, Size{7}, Size{9}, Size{25, 2}}) {
        Game game{size};
        game.play({Color::Black, "B2"_pt});
        game.play(Move::pass(Color::White));
        const Grid<float> priors = priors_of(game);
        EXPECT_GT(std::reduce(priors.begin(), priors.end()), 0.98) << size;
    }
}

TEST(Prior, RunsFromAtariOnlyIfTheLadderIsBroken) {
    const Board board = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . X O . . . . . .
        . . X X . . . . .
        . . . . . . . . . )");
    const auto chance_of_running = [&](Point white_stone) {
        Game game{board, Color::White};
        game.play({Color::White, white_stone});
        game.play({Color::Black, "C4"_pt});
        return priors_of(game)["D3"_pt];
    };
    const float broken = chance_of_running("G7"_pt);
    EXPECT_GT(broken, 0.25);
    EXPECT_LT(chance_of_running("C8"_pt), broken / 2);
}

TEST(Prior, RatesAMoveAlikeHoweverTheBoardIsTurnedAndWhoeverPlays) {
    const Size size{13};
    const std::vector<Cell> moves = random_game(size, {});
    const auto turned = [](Point point, int symmetry) {
        const Point offset = transformed({point.col - 6, point.row - 6}, symmetry);
        return Point{offset.col + 6, offset.row + 6};
    };
    const auto priors_under = [&](int symmetry, Color first) {
        Game game{Board{size}, first};
        for (const Cell cell : std::span{moves}.first(20)) {
            game.play({game.to_move(), turned(Layout::holding(size).point(cell), symmetry)});
        }
        return priors_of(game);
    };
    const Grid<float> expected = priors_under(0, Color::Black);
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
        const Grid<float> priors = priors_under(symmetry, Color::White);
        for (const Point point : size.points()) {
            ASSERT_NEAR(priors[turned(point, symmetry)], expected[point], 1e-5) << point;
        }
    }
}

TEST(Prior, RatesAPositionAlikeWhateverItRatedBefore) {
    const Factory factory{{}};
    Prior seasoned{factory.prior()};
    Random random{1};
    for (const Size size : {Size{9}, Size{19}, Size{13}, Size{25}, Size{25, 3}}) {
        const std::vector<Cell> moves = random_game(size, {});
        const auto board = factory.make_board_reader(size);
        board->set_root({Board{size}, Color::Black});
        // It goes on through the game, with steps back.
        for (std::size_t end = 0; end < moves.size(); end += size.area() / 128 + 1) {
            const std::size_t length = end - std::min<std::size_t>(random.below(8), end);
            board->go_to(std::span{moves}.first(length));
            Prior fresh{factory.prior()};
            ASSERT_TRUE(std::ranges::equal(seasoned.rate(*board), fresh.rate(*board), {},
                                           &RatedMove::probability, &RatedMove::probability))
                << size << " after " << length;
        }
    }
}

}  // namespace
}  // namespace hayago::playout
