#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/board/chain_board.hpp"
#include "playout/tactics/ladder.hpp"

namespace hayago::playout {

/// Answers as Ladder does, but reads a ladder again only if something has changed along its way.
/// It serves one board size.
template <class Bits>
class LadderMemory {
public:
    [[nodiscard]] bool dies_after_atari(const ChainBoard<Bits>& board, Color hunter, Cell prey,
                                        Cell cell) {
        // Any of its stones may name the prey, and all must lead to one entry.
        const Cell stone = board.chain(opponent(hunter), prey).first();
        return recall(board, {hunter, cell, stone},
                      [&] { return Ladder<Bits>::after_atari(board, hunter, prey, cell); });
    }

    [[nodiscard]] bool dies_after_defense(const ChainBoard<Bits>& board, Color color, Cell cell) {
        return recall(board, {color, cell, cell},
                      [&] { return Ladder<Bits>::after_defense(board, color, cell); });
    }

private:
    static constexpr std::size_t kEntries = 256;

    struct Question {
        Color mover = Color::Black;
        Cell move;
        Cell prey;

        [[nodiscard]] std::size_t slot() const {
            const auto number = static_cast<std::uint32_t>(
                (move.index() * 1024 + prey.index()) * 2 + static_cast<int>(mover));
            return (number * 0x9E3779B1U >> 16U) % kEntries;
        }
        friend bool operator==(const Question&, const Question&) = default;
    };

    struct Entry {
        Question question;
        LadderVerdict<Bits> verdict;
        Bits black;
        Bits white;
        Bits in_atari;

        [[nodiscard]] bool holds_on(const ChainBoard<Bits>& board) const {
            const Bits changed = (black ^ board.stones(Color::Black)) |
                                 (white ^ board.stones(Color::White)) |
                                 (in_atari ^ board.in_atari());
            return !(changed & verdict.grounds).any();
        }
    };

    template <class Read>
    bool recall(const ChainBoard<Bits>& board, Question question, Read read) {
        Entry& entry = entries_[question.slot()];
        if (entry.question != question || !entry.holds_on(board)) {
            entry = {question, read(), board.stones(Color::Black), board.stones(Color::White),
                     board.in_atari()};
        }
        return entry.verdict.dies;
    }

    std::array<Entry, kEntries> entries_{};
};

}  // namespace hayago::playout
