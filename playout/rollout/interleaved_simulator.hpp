#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>
#include <vector>

#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"
#include "playout/rollout/simulator.hpp"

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
        // These point into the playout's list of moves, which has been given all the room it needs.
        Cell* next = nullptr;
        Cell* after_pass = nullptr;
        Cell* limit = nullptr;
    };
    using Lanes = FixedList<Lane*, kLanes>;

    void run_together(std::span<Playout> playouts) {
        ByColor<Lanes> waiting;
        for (std::size_t i = 0; i < playouts.size(); ++i) {
            const Color to_move = start(lanes_[i], playouts[i]);
            waiting[to_move].push_back_if(!playouts[i].already_over, &lanes_[i]);
        }
        play_out(waiting[Color::Black], waiting[Color::White]);
        for (std::size_t i = 0; i < playouts.size(); ++i) {
            Playout& playout = playouts[i];
            playout.moves.truncate(lanes_[i].next - playout.moves.begin());
            const auto& board = lanes_[i].game.board();
            assert(board.matches_recount());
            count_area(board.stones(Color::Black), board.stones(Color::White), board.empty(),
                       playout);
        }
    }

    /// Returns the side to move.
    Color start(Lane& lane, Playout& playout) {
        lane.game = root_;
        const Color to_move = play_line(lane.game, first_to_move_, playout.moves);
        lane.next =
            playout.moves.extend(Playout::kMovesPerPoint * root_.board().size().area()).data();
        lane.after_pass = nullptr;
        lane.limit = playout.moves.end();
        return to_move;
    }

    /// The games keep in step, so that the colour is a constant in each half of the loop.
    [[gnu::flatten, gnu::noinline]] void play_out(Lanes lanes, Lanes joining) {
        Random random = random_;  // Where it can stay in a register.
        do {
            take_turns<Color::Black>(lanes, random);
            for (Lane* lane : joining) lanes.push_back(lane);
            joining.clear();
            take_turns<Color::White>(lanes, random);
        } while (!lanes.empty());
        random_ = random;
    }

    /// Plays one move in each game, and drops those that it ends.
    template <Color Mover>
    static void take_turns(Lanes& lanes, Random& random) {
        for (Lane* lane : lanes) *lane->next = lane->game.choose(Mover, random);
        bool any_ended = false;
        for (Lane* lane : lanes) {
            const Cell cell = *lane->next++;
            if (cell.is_none()) [[unlikely]] {
                lane->game.pass(Mover);
                if (std::exchange(lane->after_pass, lane->next) == lane->next - 1) {
                    lane->limit = lane->next;
                }
            } else {
                lane->game.play(Mover, cell);
            }
            any_ended |= lane->next == lane->limit;
        }
        if (any_ended) [[unlikely]] {
            const auto ended =
                std::ranges::remove_if(lanes, [](Lane* lane) { return lane->next == lane->limit; });
            lanes.truncate(lanes.size() - ended.size());
        }
    }

    Policy root_;
    std::vector<Lane> lanes_;
    Color first_to_move_ = Color::Black;
    Random random_;
};

}  // namespace hayago::playout
