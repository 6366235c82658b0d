// The odds of the standard playout, which no single game can show.

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "bench/reference/playout.hpp"
#include "tests/playout/playouts.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

/// What the standard playout is known to give, from the empty board.
struct Standard {
    int side;
    int playouts;
    double moves;
    double stones;
    double margin;
    double margin_deviation;
    double black_wins;  ///< At komi 7.5.
};

class StandardPlayout : public testing::TestWithParam<Standard> {};

TEST_P(StandardPlayout, HasTheKnownStatisticsSlow) {
    const Standard& known = GetParam();
    double moves = 0;
    double squared_moves = 0;
    double stones = 0;
    double margin = 0;
    double squared_margin = 0;
    double wins = 0;
    const double share = 1.0 / known.playouts;
    for_each_playout({Board{Size{known.side}}, Color::Black}, known.playouts,
                     {.policy = Policy::Uniform}, [&](const Playout& playout) {
                         const auto length = static_cast<double>(playout.moves.size());
                         const auto passes = std::ranges::count(playout.moves, Cell::none());
                         moves += share * length;
                         squared_moves += share * length * length;
                         stones += share * (length - static_cast<double>(passes));
                         margin += share * playout.margin;
                         squared_margin += share * playout.margin * playout.margin;
                         wins += playout.margin > 7.5 ? share : 0;
                     });
    const double four_errors = 4 / std::sqrt(known.playouts);
    const double deviation = std::sqrt(squared_margin - margin * margin);
    const double length_deviation = std::sqrt(squared_moves - moves * moves);
    EXPECT_NEAR(moves, known.moves, four_errors * length_deviation);
    EXPECT_NEAR(stones, known.stones, four_errors * length_deviation);
    EXPECT_NEAR(margin, known.margin, four_errors * known.margin_deviation);
    EXPECT_NEAR(deviation, known.margin_deviation, four_errors * known.margin_deviation);
    EXPECT_NEAR(wins, known.black_wins, four_errors * 0.5);
    RecordProperty("figures",
                   testing::PrintToString(std::array{moves, stones, margin, deviation, wins}));
}

INSTANTIATE_TEST_SUITE_P(, StandardPlayout,
                         testing::Values(Standard{9, 400'000, 111.06, 107.38, 2.17, 39.1, 0.4215},
                                         Standard{13, 120'000, 219.35, 215.46, 2.06, 50.2, 0.4448},
                                         Standard{19, 60'000, 455.40, 451.14, 2.05, 69.8, 0.4629}),
                         [](const auto& each) { return std::to_string(each.param.side); });

struct Sample {
    void add(double value) {
        ++count;
        sum += value;
        squares += value * value;
    }
    [[nodiscard]] double mean() const { return sum / count; }
    [[nodiscard]] double squared_error() const {
        return (squares / count - mean() * mean()) / count;
    }

    double count = 0;
    double sum = 0;
    double squares = 0;
};

struct Samples {
    void add(std::size_t length, int margin) {
        lengths.add(static_cast<double>(length));
        margins.add(margin);
    }

    Sample lengths;
    Sample margins;
};

void expect_the_same_means(const Samples& ours, const Samples& theirs) {
    for (const auto kind : {&Samples::lengths, &Samples::margins}) {
        const double error =
            std::sqrt((ours.*kind).squared_error() + (theirs.*kind).squared_error());
        EXPECT_NEAR((ours.*kind).mean(), (theirs.*kind).mean(), 4 * error);
    }
}

Samples in_lanes(const Position& start, int count) {
    Samples samples;
    for_each_playout(start, count, {.policy = Policy::Uniform}, [&](const Playout& playout) {
        samples.add(playout.moves.size(), playout.margin);
    });
    return samples;
}

/// After an even number of random moves, so that Black is to play.
ReferenceBoard middle_game(Size size, int moves, Random& random) {
    ReferenceBoard board{size};
    for (int ply = 0; ply < moves; ++ply) {
        board.play(random_move(board, ply % 2 == 0 ? Color::Black : Color::White, random));
    }
    board.play(Move::pass(Color::Black));  // These lift any ko.
    board.play(Move::pass(Color::White));
    return board;
}

// The earlier positions start in the scalar opening, and the later ones in the lanes.
TEST(MiddleGames, EndAsOnTheReferenceBoardSlow) {
    Random random{1};
    for (const auto& [size, moves] : {std::pair{Size{7}, 12}, {Size{7}, 34}, {Size{11, 4}, 30}}) {
        SCOPED_TRACE(to_string(size) + " after " + std::to_string(moves));
        const ReferenceBoard start = middle_game(size, moves, random);
        Samples plain;
        for (int game = 0; game < 2000; ++game) {
            ReferenceBoard board = start;
            const int length = play_to_the_end(board, random);
            plain.add(length, board.area(Color::Black) - board.area(Color::White));
        }
        expect_the_same_means(in_lanes({Board{start.grid()}, Color::Black}, 20'000), plain);
    }
}

TEST(MiddleGames, EndAsOnTheIncrementalBoardWhereTheReferenceIsTooSlow) {
    Random random{1};
    for (const auto& [size, moves] :
         {std::pair{Size{13}, 110}, {Size{19}, 120}, {Size{19}, 300}, {Size{25, 21}, 300}}) {
        SCOPED_TRACE(to_string(size) + " after " + std::to_string(moves));
        const Position start{Board{middle_game(size, moves, random).grid()}, Color::White};
        const auto simulator = kernel(best_kernel()).incremental_simulator(size, 1);
        simulator->set_root(start);
        Samples incremental;
        for (std::vector<Playout> one(1); incremental.lengths.count < 20'000;) {
            play_from_root(*simulator, one);
            incremental.add(one[0].moves.size(), one[0].margin);
        }
        expect_the_same_means(in_lanes(start, 20'000), incremental);
    }
}

void expect_even_odds(const Position& start, const std::vector<Point>& moves) {
    constexpr int kGames = 2048;
    std::map<Point, int> counts;
    for_each_playout(start, kGames, {.policy = Policy::Uniform}, [&](const Playout& playout) {
        ++counts[start.layout.point(playout.moves[0])];
    });
    EXPECT_EQ(counts.size(), moves.size());
    const double mean = kGames / static_cast<double>(moves.size());
    for (const Point move : moves) EXPECT_NEAR(counts[move], mean, 4 * std::sqrt(mean)) << move;
}

TEST(StandardMove, IsAnyLegalPointButAnEyeWithEvenOdds) {
    // A5 and A3 are eyes, C5 is a false one, and White's four are suicide.
    const std::string crowded = R"(
        . X . X O . O
        X X X O O O O
        . X O O . O O
        X X X O O O O
        . . X O . O . )";
    expect_even_odds({diagram(crowded), Color::Black}, "C5 A1 B1"_pts);
    // With more room, the scalar opening makes the same choice.
    const Board open = diagram(R"(
        . X . X O . O
        X X X O O O O
        . . . . . . .
        . . . . . . .
        . . . . . . . )");
    std::vector<Point> moves = "C5"_pts;
    for (const Point point : Size{7, 3}.points()) moves.push_back(point);
    expect_even_odds({open, Color::Black}, moves);
}

TEST(StandardMove, NeverRetakesAKoThatItInherits) {
    Board board = diagram(R"(
        . X O . O
        X O . O O
        X X O O .
        . . X O O )");
    board.play({Color::Black, "C3"_pt});
    expect_even_odds({board, Color::White}, "B1 A1 D4"_pts);
}

}  // namespace
}  // namespace hayago::playout
