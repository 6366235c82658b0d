#include <gmock/gmock.h>

#include <map>

#include "playout/core/random.hpp"
#include "playout/tactics/fight.hpp"
#include "tests/reading/variants.hpp"

namespace hayago::bench {
namespace {

TEST(Races, ABigEyeIsFilledFromTheInsideInTime) {
    const Board board = diagram(R"(
        . X O O O O O X . O .
        X X O O . O O X . O O
        . X O . X . O X . O .
        X X O O . O O X . O O
        . X X O O O X X . O .
        . . X X X O X . O O O
        . . . . X O X . O X X
        . X . . X O X O O X .
        . . . . X X O O O X .
        . . X . . X X X X X .
        . . . . . . . . . . . )");
    for (const Problem& problem :
         variants_of(game_on(board, Color::Black, 7.5), "E10 D9 F9 E8"_pts)) {
        const Decision decision = player_with(100).choose(problem.game);
        EXPECT_TRUE(problem.is_solved_by(decision))
            << decision.move.value() << problem.game.board();
    }
}

TEST(Races, FourLibertiesLoseToFiveAndTheWinnerDoesNotPass) {
    const Board board = diagram(R"(
        . O . O O O O X X . X . X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O O X X X X X X
        O O O O O O X X X X X X X
        O . . . . O X . . . . . X
        X X X X X X O O O O O O X
        X X X X X X O O O O O O X )");
    for (const Problem& problem : variants_of(game_on(board, Color::Black, 0.5))) {
        Game game = problem.game;
        EXPECT_LT(player_with(500).analyze(game).win_rate, 0.1) << game.board();

        // The loser fills a liberty whenever it can, and the winner answers for itself.
        const Color winner = opponent(game.to_move());
        std::vector<Point> liberties;
        for (const Chain& chain : game.board().chains()) {
            if (chain.color == winner && chain.stones.size() == 12) liberties = chain.liberties;
        }
        for (const Point liberty : std::span{liberties}.first(4)) {
            ASSERT_TRUE(game.play({game.to_move(), liberty}));
            game.play(player_with(50).choose(game).move.value());
        }
        EXPECT_EQ(game.prisoners(winner), 12) << game.board();
    }
}

TEST(SlowRaces, NineInTenGeneratedOnesAreReadOnEverySize) {
    int solved = 0;
    for (int seed = 0; seed < 30; ++seed) {
        const Problem problem = race_problem(Size{9 + seed % 11}, 1000 + seed);
        solved += problem.is_solved_by(player_with(200).choose(problem.game)) ? 1 : 0;
    }
    EXPECT_GE(solved, 27);
}

/// Tries every move on the board itself, to a fixed depth. Any ko may be retaken at once.
class SlowReader {
public:
    SlowReader(const playout::Fight& fight) : target_{fight.target()}, area_{fight.area()} {}

    bool is_captured(const Board& board, Color mover, int depth) {
        if (board.at(target_.stones.front()) != target_.color) return true;
        if (depth == 0) return false;
        const std::tuple key{board.hash(), mover, depth};
        if (const auto known = known_.find(key); known != known_.end()) return known->second;

        const bool attacks = mover != target_.color;
        const auto wins = [&](const Board& next) {
            return is_captured(next, opponent(mover), depth - 1) == attacks;
        };
        const bool has_won =
            (!attacks && wins(board)) || std::ranges::any_of(area_, [&](Point point) {
                Board next{board.grid()};
                return next.play({mover, point}) && wins(next);
            });
        return known_[key] = has_won == attacks;
    }

private:
    Chain target_;
    std::vector<Point> area_;
    std::map<std::tuple<std::uint64_t, Color, int>, bool> known_;
};

TEST(SlowRaces, TheFightReaderAgreesWithTryingEveryMove) {
    std::map<playout::Fate, int> checked;
    for (int seed = 0; seed < 60; ++seed) {
        const Board board = race_problem(Size{9}, 2000 + seed).game.board();
        for (playout::Fight& fight : playout::Fight::all_on(board)) {
            if (fight.area().size() > 7) continue;
            for (const Color first : {Color::Black, Color::White}) {
                int budget = 100'000;
                const playout::Fate fate = fight.read(first, {}, budget).fate;
                if (fate == playout::Fate::Unknown) continue;
                EXPECT_EQ(SlowReader{fight}.is_captured(board, first, 20),
                          fate == playout::Fate::Captured)
                    << fight.target().stones.front() << ", " << first << " first" << board;
                ++checked[fate];
            }
        }
    }
    EXPECT_GE(checked[playout::Fate::Captured], 10);
    EXPECT_GE(checked[playout::Fate::Safe], 10);
}

TEST(Races, AStepIntoTheOpenIsNotTakenForAnEscape) {
    // White's chain is in atari, and B1 only runs along the edge.
    const Board board = diagram(R"(
        . . . . . . . . .
        . . . . . X . . .
        . . X X X O . . .
        . . O X O O . . .
        . . X O X O O . .
        . . X O X X O . .
        . . X O X X O . .
        . . X O X . X O .
        . . O O X . O . . )");
    for (const Problem& problem : variants_of(game_on(board, Color::White, 7.5))) {
        EXPECT_LT(player_with(100).analyze(problem.game).win_rate, 0.4) << problem.game.board();
    }
}

}  // namespace
}  // namespace hayago::bench
