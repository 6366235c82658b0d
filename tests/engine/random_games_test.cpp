#include <algorithm>
#include <iostream>
#include <map>

#include "bench/reference/playout.hpp"
#include "engine/board/zobrist.hpp"
#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

std::vector<Point> sorted_points(std::vector<Point> points) {
    std::ranges::sort(points);
    return points;
}

/// Plays the same random moves in a Game and on the reference board.
class RandomGames : public ::testing::Test {
protected:
    void compare(Size size, Rules rules, int tries) {
        SCOPED_TRACE(to_string(size) + ' ' + std::string{rules.name()});
        Game game{size, rules};
        ReferenceBoard reference{size, rules.ko,
                                 rules.suicide ? Suicide::Allowed : Suicide::Forbidden};
        PlayResult actual;
        for (int i = 0; i < tries && !HasFatalFailure(); ++i) {
            const Move move = random_reply(game, actual, random_);
            actual = game.play(move, Enforce::Position);
            compare_move(game, reference, move, actual);
        }
        compare_position(game, reference);
        ++games_;
    }

    [[nodiscard]] int refusals(Illegal reason) { return refusals_[reason]; }

    void TearDown() override {
        std::cout << games_ << " games, " << moves_ << " moves played, " << refusals(Illegal::Ko)
                  << " kos and " << refusals(Illegal::Superko) << " superkos refused\n";
    }

private:
    void compare_move(const Game& game, ReferenceBoard& reference, Move move,
                      const PlayResult& actual) {
        const PlayResult expected = reference.play(move);
        ASSERT_EQ(actual.illegal, expected.illegal) << move << game.board();
        if (actual.illegal) {
            ++refusals_[*actual.illegal];
            return;
        }
        ++moves_;
        ASSERT_EQ(sorted_points(actual.captured), expected.captured) << move << game.board();
        ASSERT_TRUE(game.board().grid() == reference.grid()) << move << game.board();
        if (move.point && reference.at(*move.point)) compare_chain(game, reference, *move.point);
        if (moves_ % game.size().area() == 0) compare_moves_on_offer(game, reference);
        if (game.size().area() <= 9 || moves_ % 50 == 0) compare_legal_moves(game);
    }

    static void compare_legal_moves(const Game& game) {
        const Color color = game.to_move();
        std::vector<Point> legal = game.size().points();
        std::erase_if(legal, [&](Point at) { return game.check({color, at}, Enforce::Position); });
        ASSERT_EQ(game.legal_moves(color), legal) << color << game.board();
        for (const Point point : game.board().legal_moves(color, Suicide::Allowed)) {
            Board after = game.board();
            after.play({color, point}, Suicide::Allowed);
            ASSERT_EQ(game.board().hash_after({color, point}), after.hash()) << point << after;
        }
    }

    static void compare_moves_on_offer(const Game& game, const ReferenceBoard& reference) {
        const Board& board = game.board();
        for (const Color color : {Color::Black, Color::White}) {
            for (const Suicide suicide : {Suicide::Forbidden, Suicide::Allowed}) {
                std::vector<Point> legal = board.size().points();
                std::erase_if(legal, [&](Point at) { return board.check({color, at}, suicide); });
                ASSERT_EQ(sorted_points(board.legal_moves(color, suicide)), sorted_points(legal))
                    << color << board;
            }
            for (const Point point : board.size().points()) {
                ASSERT_EQ(board.is_eye(color, point),
                          !reference.at(point) && is_eye(reference, color, point))
                    << point << board;
            }
        }
    }

    static void compare_chain(const Game& game, const ReferenceBoard& reference, Point stone) {
        const Chain actual = game.board().chain_at(stone).value();
        const Chain expected = reference.chain_at(stone);
        ASSERT_EQ(sorted_points(actual.stones), expected.stones) << game.board();
        ASSERT_EQ(sorted_points(actual.liberties), expected.liberties) << game.board();
    }

    static void compare_position(const Game& game, const ReferenceBoard& reference) {
        std::uint64_t hash = 0;
        for (const Chain& chain : game.board().chains()) {
            compare_chain(game, reference, chain.stones.front());
            for (const Point stone : chain.stones) hash ^= zobrist_key(chain.color, stone);
        }
        EXPECT_EQ(game.board().hash(), hash);
        for (const Color color : {Color::Black, Color::White}) {
            const Tally tally = color == Color::Black ? count(game).black : count(game).white;
            EXPECT_EQ(tally.stones + tally.territory, reference.area(color));
            EXPECT_EQ(game.prisoners(color), reference.prisoners(color));
        }
    }

    std::mt19937 random_{1};
    std::map<Illegal, int> refusals_;
    int games_ = 0;
    int moves_ = 0;
};

/// Korean rules are Japanese rules.
std::array<Rules, 5> every_rule_set() {
    return {Rules::chinese(), Rules::japanese(), Rules::aga(), Rules::new_zealand(),
            Rules::tromp_taylor()};
}

TEST_F(RandomGames, AgreeWithTheReferenceOnEverySquareSize) {
    for (int side = Size::kMinSide; side <= Size::kMaxSide; ++side) {
        for (const Rules rules : every_rule_set()) compare(Size{side}, rules, 10 * side * side);
    }
    EXPECT_GT(refusals(Illegal::Ko), 100);
}

TEST_F(RandomGames, AgreeWithTheReferenceOnRectangles) {
    for (const Size size : {Size{2, 25}, Size{25, 2}, Size{9, 10}, Size{13, 9}, Size{14, 5},
                            Size{7, 19}, Size{20, 19}}) {
        for (const Rules rules : every_rule_set()) compare(size, rules, 10 * size.area());
    }
}

TEST_F(RandomGames, AgreeWithTheReferenceWherePositionsRepeat) {
    for (int round = 0; round < 10; ++round) {
        for (const Size size : {Size{2}, Size{3, 2}, Size{3}, Size{4, 3}}) {
            for (const Rules rules : every_rule_set()) compare(size, rules, 200);
        }
    }
    EXPECT_GT(refusals(Illegal::Superko), 100);
}

}  // namespace
}  // namespace hayago
