#pragma once

#include <array>
#include <cstdint>

#include "playout/core/fixed_list.hpp"
#include "playout/core/position.hpp"
#include "playout/core/random.hpp"
#include "playout/rollout/folding.hpp"
#include "playout/rollout/simulator.hpp"

namespace hayago::playout {

/// Plays the start of a standard playout, one game at a time, on a board of a size class.
///
/// While the board is open, nearly every stone has an empty point beside it, and then there is
/// nothing to know about chains. So each point only counts its filled sides, and a chain is walked
/// just when one of its stones is *smothered*, with all four filled.
template <int Side>
class OpeningBoard {
public:
    explicit OpeningBoard(const Position& root);

    /// Goes back to the root, and plays the legal moves that the playout starts with.
    void start(const Playout& playout);
    /// Draws as many points as would leave `empty_points`, which is one or more, and adds those
    /// that are standard moves to the playout. So it never has to pass.
    void play_on(Playout& playout, int empty_points, Random& random);
    [[nodiscard]] FoldedGame<Side> folded() const;

private:
    static constexpr Layout kLayout{Side};
    /// Room to look two rows off the board, or a FoldedRow past its end.
    static constexpr int kMargin = 2 * kLayout.stride();

    /// A byte for each colour, which holds the point's filled sides, and 12 more for a stone of
    /// that colour. So bit 3 marks such a stone with an empty side, and bit 4 a smothered one, and
    /// an OR of four neighbours tells what a move touches.
    using Tally = std::uint16_t;
    using Index = std::uint16_t;  ///< Of a Cell.

    struct State {
        std::array<Tally, kLayout.cells() + 2 * kMargin> tallies{};
        std::array<Index, Side * Side> empties{};  ///< They are drawn from the end.
        int empty_count = 0;
        Color to_move = Color::Black;
        Cell ko;
    };

    [[nodiscard]] Tally& tally(Cell cell) { return now_.tallies[kMargin + cell.offset()]; }
    /// The tallies of the four neighbours, ORed.
    [[nodiscard]] unsigned around(Cell cell);
    /// Returns `around` it. With a `sign` of -1 it takes the stone off. It leaves `empties` alone.
    unsigned place(Color color, Cell cell, int sign = 1);
    void add_empty(Cell cell) {
        now_.empties[now_.empty_count++] = static_cast<Index>(cell.index());
    }
    /// Swaps that place in `empties` with a random one that is no later.
    void shuffle_in(int slot, Random& random);

    /// Plays the next points, up to `most`, while they are sure to be legal and to take nothing.
    /// Returns how many. If that is fewer, the next one has been placed, and must be settled.
    int play_quiet_moves(Cell* moves, int most);
    template <Color Mover>
    [[nodiscard]] bool place_and_see_if_quiet(Cell cell);
    /// Finishes a move that may capture or be forbidden, or takes it back and returns false.
    bool settle(Cell cell);
    /// Takes off what the mover's new stone has captured, and returns the ko if that makes one.
    Cell capture_around(Cell cell);
    [[nodiscard]] bool fills_eye(Cell cell);
    /// Whether the chain of a smothered stone has no liberty. If so, `chain_` lists it.
    [[nodiscard]] bool is_dead(Color color, Cell stone);

    State now_;
    State root_;
    FoldedSet<Side> board_;
    std::array<Index, kLayout.cells()> root_slots_{};  ///< Where each is in the root's `empties`.
    FixedList<Index, Side * Side + 1> chain_;
};

}  // namespace hayago::playout
