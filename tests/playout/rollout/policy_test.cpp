#include <gmock/gmock.h>

#include <map>

#include "engine/board/bitboard.hpp"
#include "playout/core/position.hpp"
#include "playout/rollout/shape_classes.hpp"
#include "playout/rollout/weight_map.hpp"
#include "tests/playout/playouts.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

using testing::Contains;

const PolicyTable& flat_table() {
    static const PolicyTable kTable{PolicyWeights{}, Tuning{}};
    return kTable;
}

PolicyOptions options_at(const Position& position) {
    const auto observer = kernel(best_kernel()).policy_observer(position.size, flat_table());
    observer->set_root(position);
    PolicyOptions options;
    observer->list_options(options);
    return options;
}

/// The points that Black is told to consider for `reason`, after White plays `last`.
std::vector<Point> replies_to(Board board, Point last, Reason reason) {
    const std::array history{Move{Color::White, last}};
    EXPECT_TRUE(board.play(history[0]));
    const Position position{board, Color::Black, history};
    std::vector<Point> points;
    for (const auto& [cell, tactic] : options_at(position).replies) {
        if (tactic.index / Tactic::kGrades == static_cast<int>(reason)) {
            points.push_back(position.layout.point(cell));
        }
    }
    return points;
}

/// How surely playouts give `point` to Black, from -1 to 1.
double owner_of(Point point, const Board& board, Color to_move) {
    constexpr int kPlayouts = 400;
    double sum = 0;
    sample_endings(board, to_move, kPlayouts, {},
                   [&](const Grid<std::int8_t>& ending) { sum += ending[point]; });
    return sum / kPlayouts;
}

TEST(LearnedPolicy, KeepsTheShapesThatAFreshLookFinds) {
    const auto shapes_in = [](const PolicyOptions& options) {
        std::map<int, unsigned> shapes;
        for (const auto& spot : options.spots) shapes[spot.cell.index()] = spot.shape.value;
        return shapes;
    };
    std::uint64_t seed = 0;
    for (const Size size : {Size{3}, Size{7}, Size{9}, Size{9}, Size{13, 6}, Size{5, 19}}) {
        Board board{size};
        const auto observer = kernel(best_kernel()).policy_observer(size, flat_table());
        observer->set_root({board, Color::Black});
        Color color = Color::Black;
        for (const Cell cell : random_game(size, {.seed = ++seed, .policy = Policy::Uniform})) {
            board.play(move_at(Layout::holding(size), color, cell));
            observer->play(cell);
            color = opponent(color);
            PolicyOptions kept;
            observer->list_options(kept);
            ASSERT_EQ(shapes_in(kept), shapes_in(options_at({board, color}))) << board;
        }
    }
}

TEST(LearnedPolicy, GivesEachCellAsManyRollsAsItsWeight) {
    WeightMap<Bitboard<9>> weights;
    const auto weight_of = [](Cell cell) { return static_cast<std::uint32_t>(cell.index() % 4); };
    const auto all = Bitboard<9>::covering(Size{9});
    all.for_each([&](Cell cell) {
        weights.set(cell, WeightPair::only(Color::Black, 9));
        weights.set(cell, WeightPair::only(Color::White, weight_of(cell)));
    });
    EXPECT_EQ(weights.total(Color::Black), 0U);
    CellMap<std::uint32_t> drawn;
    for (std::uint32_t roll = 0; roll < weights.total(Color::White); ++roll) {
        ++drawn[weights.find(Color::White, roll)];
    }
    all.for_each([&](Cell cell) { EXPECT_EQ(drawn[cell], weight_of(cell)) << cell.index(); });
}

TEST(LearnedPolicy, WeighsAShapeAlikeHoweverItIsTurned) {
    const ShapeClasses& classes = ShapeClasses::all();
    for (unsigned code = 0; code < ShapeCode::kCount; code += 7) {
        const std::array<Neighbor, 8> around = ShapeCode{code}.neighbors();
        const ShapeClasses::Class& shape = classes.of(Color::White, ShapeCode{code});
        const int symmetry = static_cast<int>(code) % kSymmetries;
        const auto turn = [&](int i) { return direction_of(transformed(kAround[i], symmetry)); };
        std::array<Neighbor, 8> turned{};
        for (int i = 0; i < 8; ++i) turned[turn(i)] = around[i];
        const ShapeClasses::Class& image = classes.of(Color::White, ShapeCode::of(turned));
        ASSERT_EQ(image.id, shape.id);
        for (int i = 0; i < 8; ++i) ASSERT_EQ(image.directions[turn(i)], shape.directions[i]);
    }
}

TEST(LearnedPolicy, PlaysASelfAtariWithTheChanceOfItsKind) {
    const Board board = diagram(R"(
        . . O . .
        O O O . . )");
    PolicyWeights weights;
    weights.self_ataris[static_cast<int>(SelfAtari::ThrowIn)] = LogWeight::of(std::log(0.5F));
    weights.self_ataris[static_cast<int>(SelfAtari::Stone)] = LogWeight::of(std::log(0.2F));
    const PolicyTable table{weights, Tuning{}};
    const Position position{board, Color::Black};
    const auto simulator = kernel(best_kernel()).learned_simulator(board.size(), 1, table);
    simulator->set_root(position);

    constexpr int kPlayouts = 4000;
    Grid<int> first_moves{board.size()};
    std::vector<Playout> one(1);
    for (int i = 0; i < kPlayouts; ++i) {
        play_from_root(*simulator, one);
        ++first_moves[position.layout.point(one[0].moves[0])];
    }
    // Two lone stones in atari at 0.2 each, against four sound moves.
    EXPECT_NEAR(first_moves["A2"_pt] + first_moves["B2"_pt], kPlayouts * 0.4 / 4.4, 60);
}

TEST(Replies, AnAtariIsAnsweredByRunningOrByCapturing) {
    const Board board = diagram(R"(
        . . . . .
        . X . . .
        X O X . .
        . . O . .
        . . . . . )");
    EXPECT_EQ(replies_to(board, "D3"_pt, Reason::Escape), "C4"_pts);
    EXPECT_EQ(replies_to(board, "D3"_pt, Reason::CaptureToSave), "B2"_pts);
}

TEST(Replies, AChainWithTwoLibertiesRacesANeighborWithTwo) {
    const Board board = diagram(R"(
        . . . O X X X .
        . . X X O O . .
        . . X X O O . .
        . . O O X X X . )");
    EXPECT_EQ(replies_to(board, "C4"_pt, Reason::Race), "G2 G3"_pts);
    EXPECT_EQ(replies_to(board, "C4"_pt, Reason::Extend), "B2 B3"_pts);
}

TEST(Nakade, TakingThreeStonesIsAnsweredAtTheVitalPoint) {
    const Board board = diagram(R"(
        X X X X X .
        O O O O O X
        X X X . O X )");
    EXPECT_THAT(replies_to(board, "D1"_pt, Reason::VitalPoint), Contains("B1"_pt));
}

TEST(Nakade, AStraightFourHasNoVitalPoint) {
    const Board board = diagram(R"(
        X X X X X X .
        O O O O O O X
        X X X X . O X )");
    EXPECT_TRUE(replies_to(board, "E1"_pt, Reason::VitalPoint).empty());
}

TEST(Seki, PlayoutsLeaveTheSharedLibertiesAlone) {
    const Board board = diagram(R"(
        . O O O . X O . O
        X X X X X X O O O
        O O O O O O O . O )");
    for (const Color first : {Color::Black, Color::White}) {
        EXPECT_EQ(owner_of("A2"_pt, board, first), 1);
        EXPECT_EQ(owner_of("B3"_pt, board, first), -1);
        EXPECT_EQ(owner_of("A3"_pt, board, first), 0);
    }
}

TEST(CapturingRace, PlayoutsLetAnEyeBeatNoEye) {
    const Board race = diagram(R"(
        . X X . O O X . X
        X X X X O O X X X
        O O O O X X X . X
        . O . O O O O X X )");
    EXPECT_GT(owner_of("E4"_pt, race, Color::White), 0.9);
}

}  // namespace
}  // namespace hayago::playout
