#include "playout/katago/features.hpp"

#include <gmock/gmock.h>

#include <hayago/benson.hpp>

#include "playout/core/position.hpp"
#include "playout/core/random.hpp"
#include "playout/katago/area.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout::katago {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

std::vector<Point> list_of(const Points& points) {
    std::vector<Point> list;
    points.for_each([&](Cell cell) { list.push_back(kLayout.point(cell)); });
    return list;
}

Ladders ladders_on(const Board& board) { return read_ladders(Stones{board}, board.size()); }

Features features_of(const Game& game, std::span<const Cell> line = {}) {
    static FeatureReader reader{Model{}};
    reader.set_root(game, game.to_move());
    return reader.read(line, {});
}

TEST(KataGoLadders, WorkFromOneSideUntilABreakerStandsInTheWay) {
    Board board = diagram(R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . O X . . .
        . . . X X . . . .
        . . . . . . . . .
        . . . . . . . . .)");
    const Ladders ladders = ladders_on(board);
    EXPECT_THAT(list_of(ladders.caught), UnorderedElementsAreArray("E4"_pts));
    EXPECT_THAT(list_of(ladders.attacks[Color::White]), UnorderedElementsAreArray("E5"_pts));
    board.play({Color::White, "B7"_pt});
    EXPECT_THAT(list_of(ladders_on(board).caught), IsEmpty());
}

TEST(KataGoLadders, AChainInAtariMayEscapeByCapturing) {
    Board board = diagram(R"(
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . X X . . .
        O X O X . . .
        . . . X . . .)");
    EXPECT_THAT(list_of(ladders_on(board).caught), testing::Contains("C2"_pt));
    board.play({Color::White, "B3"_pt});
    EXPECT_THAT(list_of(ladders_on(board).caught), testing::Not(testing::Contains("C2"_pt)));
}

TEST(KataGoArea, ATaxLeavesOutTheEyesOfASeki) {
    const Stones stones{diagram(R"(
        . X . O . O X . X
        X X X O O O X X .)")};
    EXPECT_TRUE(area_of(stones, Suicide::Forbidden, Tax::None)[Color::White].contains(
        kLayout.cell("E2"_pt)));
    const ByColor<Points> taxed = area_of(stones, Suicide::Forbidden, Tax::Seki);
    EXPECT_THAT(list_of(taxed[Color::White] - stones.of[Color::White]), IsEmpty());
    EXPECT_THAT(list_of(taxed[Color::Black] - stones.of[Color::Black]),
                UnorderedElementsAreArray("H2 J1"_pts));
}

TEST(KataGoFeatures, HistoryIsHiddenWhenAPassWouldOnlyLeadToMarking) {
    for (const Rules& rules : {Rules::chinese(), Rules::tromp_taylor()}) {
        Game game{Size{5}, rules};
        game.play({Color::Black, "C3"_pt});
        game.play(Move::pass(Color::White));
        const Features features = features_of(game);
        EXPECT_EQ(features.planes[10].any(), rules.dead_stones_stay);
        EXPECT_EQ(features.globals[14], rules.dead_stones_stay ? 1 : 0);
    }
}

/// Small boards are full of kos, suicides and repetitions.
TEST(KataGoFeatures, TheEndOfALineReadsAsTheSameGamePlayedOn) {
    Random random{27};
    int superko_bans = 0;
    int living_stones = 0;
    for (int round = 0; round < 120; ++round) {
        const Rules rules = std::array{Rules::tromp_taylor(), Rules::aga_button(),
                                       Rules::japanese(), Rules::chinese()}[round % 4];
        const Suicide suicide = rules.suicide ? Suicide::Allowed : Suicide::Forbidden;
        const Size size{2 + round % 3, 2 + round % 5};
        Game game{size, rules};
        Game root = game;
        std::vector<Cell> line;
        for (int ply = 0; ply < 40; ++ply) {
            const Color mover = game.to_move();
            const Features features = features_of(game);
            ASSERT_EQ(features_of(root, line).key(), features.key()) << game.board();

            std::vector<Point> moves = game.board().legal_moves(mover);
            ASSERT_THAT(list_of(features.moves), UnorderedElementsAreArray(moves));
            for (const Point point : size.points()) {
                const auto why = game.check({mover, point}, Enforce::Position);
                superko_bans += int{why == Illegal::Superko};
                ASSERT_EQ(features.planes[6].contains(kLayout.cell(point)),
                          why == Illegal::Ko || why == Illegal::Superko);
            }
            const ByColor<Points> area = area_of(Stones{game.board()}, suicide, Tax::None);
            for (const Point stone : pass_alive(game.board(), mover, suicide).stones) {
                ++living_stones;
                ASSERT_TRUE(area[mover].contains(kLayout.cell(stone)));
            }

            Move move = Move::pass(mover);
            if (!moves.empty() && random.below(8) > 0) {
                move.point = moves[random.below(moves.size())];
            }
            if (!game.play(move, Enforce::Position)) continue;
            line.push_back(cell_of(Layout::holding(size), move));
            if (random.below(7) > 0) continue;
            root = game;
            line.clear();
        }
    }
    EXPECT_GT(superko_bans, 20);
    EXPECT_GT(living_stones, 20);
}

}  // namespace
}  // namespace hayago::playout::katago
