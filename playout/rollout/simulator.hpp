#pragma once

#include <cstdint>
#include <span>

#include "engine/board/chain_board.hpp"
#include "playout/core/fixed_list.hpp"
#include "playout/core/position.hpp"

namespace hayago::playout {

/// One game to be played out.
struct Playout {
    static constexpr int kMaxOpening = 256;
    /// A game that has not ended after this many moves for each point is counted as it stands.
    static constexpr int kMovesPerPoint = 3;
    /// With one to spare, for writing without a branch.
    static constexpr int kMaxMoves = kMaxOpening + kMovesPerPoint * kMaxPoints + 1;

    // Or a vector of them would clear all their room for moves, most of which is never touched.
    Playout() {}  // NOLINT(modernize-use-equals-default)

    // What is small comes first, to share a cache line with the first moves.
    bool already_over = false;  ///< In: count the position after those moves as it stands.
    bool wants_owners = false;  ///< In.
    int margin = 0;             ///< Out: Black's area less White's.
    /// In: the moves from the root to start with. Out: those and all that followed.
    FixedList<Cell, kMaxMoves> moves;
    CellMap<std::int8_t> owners;  ///< Out, if wanted: 1 for Black, -1 for White, 0 for neither.

    void start_with(std::span<const Cell> line) {
        moves.clear();
        for (const Cell cell : line) moves.push_back(cell);
    }
};

/// Plays games out from one position. It serves one board size, on one thread.
class Simulator {
public:
    virtual ~Simulator() = default;
    /// How many playouts it takes at a time to run at full speed.
    [[nodiscard]] virtual int batch_size() const = 0;
    /// A batch wastes time unless it is a multiple of this, which is the same on every kernel.
    [[nodiscard]] virtual int batch_unit() const { return 1; }
    /// From here on it plays as one that was made with that seed.
    virtual void reseed(std::uint64_t seed) = 0;
    virtual void set_root(const Position& root) = 0;
    virtual void run(std::span<Playout> playouts) = 0;
};

/// Runs playouts that have no opening, whatever moves they held before.
inline void play_from_root(Simulator& simulator, std::span<Playout> playouts) {
    for (Playout& playout : playouts) playout.moves.clear();
    simulator.run(playouts);
}

/// Fills in the result of a playout from its last position.
template <class Bits>
void count_area(const ChainBoard<Bits>& board, Playout& playout) {
    const Bits black = board.stones(Color::Black).flooded(board.empty());
    const Bits white = board.stones(Color::White).flooded(board.empty());
    playout.margin = black.count() - white.count();  // What both reach cancels.
    if (!playout.wants_owners) return;
    playout.owners.fill(0);
    (black - white).for_each([&](Cell cell) { playout.owners[cell] = 1; });
    (white - black).for_each([&](Cell cell) { playout.owners[cell] = -1; });
}

}  // namespace hayago::playout
