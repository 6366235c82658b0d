#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "playout/prior/prior.hpp"
#include "playout/rollout/simulator.hpp"

namespace hayago::playout {

/// What the network is told of each point. Changing these changes the network file's format.
enum class Plane : std::uint8_t {
    OnBoard,
    OurStone,
    TheirStone,
    OursInAtari,
    OursWithTwoLiberties,
    OursWithThreeLiberties,
    TheirsInAtari,
    TheirsWithTwoLiberties,
    TheirsWithThreeLiberties,
    OurLiberties,
    TheirLiberties,
    Illegal,
    LastMove,
    SecondLastMove,
    ThirdLastMove,
    LogPrior,
    RootOfPrior,
    OursInPlayouts,
    TheirsInPlayouts,
    // These say what a move on the point would do.
    Traps,
    Laddered,
    EscapesLadder,
    Captures,
    Rescues,
    SelfAtari,
    OurShortageOfLiberties,
    TheirShortageOfLiberties,
    VitalPoint,
    NearOurStones,
    NearTheirStones,
    FourthLastMove,
    NearEdge,
};

/// A position as the network sees it, from the side to move.
struct NetworkInputs {
    static constexpr int kPlanes = 32;
    static constexpr int kScalars = 8;
    static constexpr int kFull = 127;            ///< The byte for 1.
    static constexpr float kLogPriorRange = 12;  ///< Plane::LogPrior is 0 this far below certainty.

    struct alignas(kPlanes) Planes {
        std::array<std::uint8_t, kPlanes> bytes;

        [[nodiscard]] std::uint8_t& operator[](Plane plane) {
            return bytes[static_cast<std::size_t>(plane)];
        }
        [[nodiscard]] std::uint8_t operator[](Plane plane) const {
            return bytes[static_cast<std::size_t>(plane)];
        }
    };

    std::vector<Planes> points;  ///< In reading order.
    std::array<float, kScalars> scalars{};
    float bonus = 0;   ///< As in Count.
    float unseen = 0;  ///< The part of it that only goes into the lead, and so the win rate.
};

/// How the game is counted, for the side to move.
struct Count {
    float bonus = 0;  ///< What komi and the rules add to a margin in area, to give the lead.
    bool is_territory = false;
};

/// No more of a bonus can matter, and the rest would only cost precision.
[[nodiscard]] inline float bounded_bonus(Count count, Size size) {
    const auto most = static_cast<float>(2 * size.area());
    return std::clamp(count.bonus, -most, most);
}

/// Makes the network's inputs, for play and for training alike. It serves one board size.
class InputReader {
public:
    InputReader(Size size, std::unique_ptr<Simulator> simulator, std::unique_ptr<BoardReader> board,
                const PriorWeights& prior);

    void set_root(const Position& root);
    void reseed(std::uint64_t seed) { simulator_->reseed(seed); }
    /// Turns the board, from the next reading on. A rectangle is only ever mirrored.
    void set_symmetry(int symmetry);
    /// Reads the position at the end of `line`. The result lasts until the next call.
    /// `unseen` is as in the result, and even, which keeps the parity of the count.
    const NetworkInputs& read(std::span<const Cell> line, Count count, int playouts,
                              float unseen = 0);

    /// The pass and the legal moves of that position, with their pattern priors.
    [[nodiscard]] std::span<const RatedMove> moves() const { return moves_; }
    /// As BoardReader has it, for that one of them.
    [[nodiscard]] int vain_ladder_steps(std::size_t move) const {
        const bool was_read = move < tactics_.size() && tactics_[move].size > 0;
        return was_read ? board_->vain_ladder_steps(moves_[move].cell, tactics_[move]) : 0;
    }
    /// The board's cells, in the order that the network has them.
    [[nodiscard]] std::span<const Cell> cells() const { return view_->cells; }
    [[nodiscard]] int index_of(Cell cell) const { return view_->indices[cell]; }

private:
    /// The board under one symmetry.
    struct View {
        std::vector<Cell> cells;
        CellMap<std::int16_t> indices;
    };

    [[nodiscard]] NetworkInputs::Planes& planes_at(Cell cell) {
        return inputs_.points[index_of(cell)];
    }
    void read_stones();
    void read_moves();
    /// Returns the mover's mean margin in area.
    float read_playouts(std::span<const Cell> line, int count);

    Size size_;
    Color first_to_move_ = Color::Black;
    std::unique_ptr<Simulator> simulator_;
    std::unique_ptr<BoardReader> board_;
    Prior prior_;
    std::vector<View> views_;
    const View* view_;
    std::vector<NetworkInputs::Planes> blank_;  ///< What is the same in every position.
    std::vector<RatedMove> moves_;
    std::vector<MoveTactics> tactics_;
    std::vector<Playout> playouts_;
    NetworkInputs inputs_;
};

}  // namespace hayago::playout
