#pragma once

#include "engine/board/chain_board.hpp"
#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"

namespace hayago::playout {

/// The standard playout: each move is uniform over the legal points that are not the mover's eye.
///
/// An eye has own stones or the edge on all four sides, and at most one enemy stone on its
/// diagonals, or none on the edge.
///
/// This is for a game or two at a time. In bulk, LaneSimulator is several times as fast.
template <class Bits>
class UniformPolicy {
public:
    explicit UniformPolicy(Size size) : board_{size} {
        const Bits all = board_.empty();
        edge_ = all - (all.template shifted<kStride + 1>() & all.template shifted<-kStride - 1>());
    }

    void set_position(const Position& position) {
        board_ = set_up<Bits>(position);
        recount_diagonals(Color::Black);
        recount_diagonals(Color::White);
    }

    [[nodiscard]] const ChainBoard<Bits>& board() const { return board_; }

    [[nodiscard]] Cell choose(Color color, Random& random) const {
        const Color enemy = opponent(color);
        const Bits not_eyes =
            (board_.empty() | board_.stones(enemy)).neighbors() | diagonals_[enemy].twice;
        return (board_.legal_moves(color) & not_eyes).choose([&](int count) {
            return random.below(count);
        });
    }

    void play(Color color, Cell cell) {
        diagonals_[color].add(Bits::diagonals(cell));
        board_.play(color, cell,
                    [&](const Bits&, const Bits&) { recount_diagonals(opponent(color)); });
    }

    void pass(Color color) { board_.pass(color); }

private:
    static constexpr int kStride = Bits::kLayout.stride();

    /// For each point, one colour's stones on its diagonals, counted up to two. The edge is one.
    struct DiagonalCount {
        Bits once;
        Bits twice;

        void add(const Bits& points) {
            twice |= once & points;
            once |= points;
        }
    };

    void recount_diagonals(Color color) {
        const Bits& stones = board_.stones(color);
        DiagonalCount count{.once = edge_, .twice = {}};
        count.add(stones.template shifted<kStride + 1>());
        count.add(stones.template shifted<kStride - 1>());
        count.add(stones.template shifted<-kStride + 1>());
        count.add(stones.template shifted<-kStride - 1>());
        diagonals_[color] = count;
    }

    Bits edge_;
    ByColor<DiagonalCount> diagonals_;
    ChainBoard<Bits> board_;
};

}  // namespace hayago::playout
