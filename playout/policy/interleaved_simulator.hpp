#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "playout/kernel/kernel.hpp"
#include "playout/policy/count_area.hpp"
#include "playout/random.hpp"

namespace hayago::playout {

/// Plays games to the end under a policy, several at once.
///
/// One game is a single chain of dependent instructions. Taking the games in turn, and choosing
/// each move a turn before it is played, gives the processor independent work to overlap.
template <class Policy>
class InterleavedSimulator final : public Simulator {
public:
    template <class... Args>
    InterleavedSimulator(Size size, std::uint64_t seed, const Args&... policy_args)
        : root_{size, policy_args...}, lanes_(kLanes, Lane{root_}), random_{seed} {}

    [[nodiscard]] int batch_size() const override { return kLanes; }

    void set_root(const Position& root) override {
        root_.set_position(root);
        first_to_move_ = root.to_move;
    }

    void run(std::span<Playout> playouts) override {
        while (!playouts.empty()) {
            const std::size_t count = std::min<std::size_t>(playouts.size(), kLanes);
            run_together(playouts.first(count));
            playouts = playouts.subspan(count);
        }
    }

private:
    static constexpr int kLanes = Policy::kGamesAtOnce;

    struct Lane {
        Policy game;
        Playout* playout = nullptr;
        Cell next{};
        std::size_t last_pass = 0;  ///< These two are lengths of the playout's list of moves.
        std::size_t limit = 0;
    };
    using Lanes = FixedList<Lane*, kLanes>;

    void run_together(std::span<Playout> playouts) {
        ByColor<Lanes> waiting;
        for (std::size_t i = 0; i < playouts.size(); ++i) {
            const Color to_move = start(lanes_[i], playouts[i]);
            waiting[to_move].push_back_if(!playouts[i].already_over, &lanes_[i]);
        }
        play_out(waiting);
        for (std::size_t i = 0; i < playouts.size(); ++i) {
            const auto& board = lanes_[i].game.board();
            count_area(board.stones(Color::Black), board.stones(Color::White), board.empty(),
                       playouts[i]);
        }
    }

    /// The games keep in step, so that the colour is a constant in each half of the loop.
    [[gnu::flatten, gnu::noinline]] void play_out(ByColor<Lanes> waiting) {
        Random random = random_;  // Where it can stay in a register.
        do {
            take_turns<Color::Black>(waiting, random);
            take_turns<Color::White>(waiting, random);
        } while (!waiting[Color::Black].empty());
        random_ = random;
    }

    /// Returns the side to move.
    Color start(Lane& lane, Playout& playout) {
        lane.game = root_;
        lane.playout = &playout;
        Color color = first_to_move_;
        for (const Cell cell : playout.moves) {
            cell.is_none() ? lane.game.pass(color) : lane.game.play(color, cell);
            color = opponent(color);
        }
        lane.last_pass = Playout::kMaxMoves;
        lane.limit = playout.moves.size() + Playout::kMovesPerPoint * root_.board().size().area();
        return color;
    }

    /// Plays one move in each game that waits for `Mover`. Those that go on wait for the opponent.
    template <Color Mover>
    static void take_turns(ByColor<Lanes>& waiting, Random& random) {
        for (Lane* lane : waiting[Mover]) lane->next = lane->game.choose(Mover, random);
        for (Lane* lane : waiting[Mover]) {
            const Cell cell = lane->next;
            lane->playout->moves.push_back(cell);
            const std::size_t length = lane->playout->moves.size();
            if (cell.is_none()) [[unlikely]] {
                if (std::exchange(lane->last_pass, length) == length - 1) continue;
                lane->game.pass(Mover);
            } else {
                lane->game.play(Mover, cell);
            }
            if (length == lane->limit) continue;
            waiting[opponent(Mover)].push_back(lane);
        }
        waiting[Mover].clear();
    }

    Policy root_;
    std::vector<Lane> lanes_;
    Color first_to_move_ = Color::Black;
    Random random_;
};

}  // namespace hayago::playout
