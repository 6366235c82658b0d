#include "playout/tactics/ladder_memory.hpp"

#include <memory>

#include <gtest/gtest.h>

#include "playout/core/random.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

using Bits = Bitboard<13>;

/// Asks about every ladder that `mover` could begin, and returns how many of them work.
int expect_fresh_answers(LadderMemory<Bits>& memory, const ChainBoard<Bits>& board, Color mover) {
    int deaths = 0;
    board.legal_moves(mover).for_each([&](Cell cell) {
        if (board.liberties_after(mover, cell).count() == 2) {
            const bool dies = Ladder<Bits>::after_defense(board, mover, cell).dies;
            EXPECT_EQ(memory.dies_after_defense(board, mover, cell), dies);
            deaths += int{dies};
        }
        Bits::cross(cell).for_each([&](Cell prey) {
            if (board.liberty_count(opponent(mover), prey) != 2) return;
            const bool dies = Ladder<Bits>::after_atari(board, mover, prey, cell).dies;
            EXPECT_EQ(memory.dies_after_atari(board, mover, prey, cell), dies);
            deaths += int{dies};
        });
    });
    return deaths;
}

TEST(LadderMemory, AnswersAsAFreshReadingDoesWhileStonesComeAndGo) {
    Random random{1};
    int deaths = 0;
    for (const Size size : {Size{5}, Size{9}, Size{12, 7}}) {
        const auto memory = std::make_unique<LadderMemory<Bits>>();
        for (int game = 0; game < 1000 / size.area(); ++game) {
            ChainBoard<Bits> board{size};
            for (int turn = 0; turn < 3 * size.area() / 2; ++turn) {
                const Color mover = turn % 2 == 0 ? Color::Black : Color::White;
                const Cell cell =
                    board.legal_moves(mover).choose([&](int count) { return random.below(count); });
                if (cell.is_none()) break;
                deaths += expect_fresh_answers(*memory, board, opponent(mover));
                board.play(mover, cell);
                deaths += expect_fresh_answers(*memory, board, opponent(mover));
                ASSERT_FALSE(HasFailure()) << size << ", game " << game << ", move " << turn;
            }
        }
    }
    EXPECT_GT(deaths, 5000);
}

}  // namespace
}  // namespace hayago::playout
