#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "playout/kernel/kernel.hpp"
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
        : root_{size, policy_args...},
          lanes_{Lane{root_}, Lane{root_}, Lane{root_}, Lane{root_}},
          random_{seed} {}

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
    struct Lane {
        Policy game;
        Playout* playout = nullptr;
        Color to_move = Color::Black;
        Cell next{};
        int passes = 0;
        int moves_left = 0;
    };

    void run_together(std::span<Playout> playouts) {
        std::array<Lane*, kLanes> live{};
        int live_count = 0;
        for (std::size_t i = 0; i < playouts.size(); ++i) {
            start(lanes_[i], playouts[i]);
            if (!playouts[i].already_over) live[live_count++] = &lanes_[i];
        }
        for (int turn = 0; live_count > 0;) {
            if (!step(*live[turn])) live[turn] = live[--live_count];
            turn = turn + 1 < live_count ? turn + 1 : 0;
        }
        for (std::size_t i = 0; i < playouts.size(); ++i) count_area(lanes_[i]);
    }

    void start(Lane& lane, Playout& playout) {
        lane.game = root_;
        lane.playout = &playout;
        lane.to_move = first_to_move_;
        for (const Cell cell : playout.moves) advance(lane, cell);
        lane.passes = 0;
        lane.moves_left = Playout::kMovesPerPoint * root_.board().size().area();
        lane.next = lane.game.choose(lane.to_move, random_);
    }

    static void advance(Lane& lane, Cell cell) {
        if (cell.is_none()) [[unlikely]] {
            lane.game.pass(lane.to_move);
            ++lane.passes;
        } else {
            lane.game.play(lane.to_move, cell);
            lane.passes = 0;
        }
        lane.to_move = opponent(lane.to_move);
    }

    /// Plays one move. False if that ended the game.
    [[gnu::flatten]] bool step(Lane& lane) {
        lane.playout->moves.push_back(lane.next);
        advance(lane, lane.next);
        if (lane.passes == 2 || --lane.moves_left == 0) [[unlikely]] {
            return false;
        }
        lane.next = lane.game.choose(lane.to_move, random_);
        return true;
    }

    static void count_area(const Lane& lane) {
        const auto& board = lane.game.board();
        const auto black = board.stones(Color::Black).flooded(board.empty());
        const auto white = board.stones(Color::White).flooded(board.empty());
        Playout& playout = *lane.playout;
        playout.margin = black.count() - white.count();  // What both reach cancels.
        if (!playout.wants_owners) return;
        playout.owners.fill(0);
        (black - white).for_each([&](Cell cell) { playout.owners[cell] = 1; });
        (white - black).for_each([&](Cell cell) { playout.owners[cell] = -1; });
    }

    Policy root_;
    std::array<Lane, kLanes> lanes_;
    Color first_to_move_ = Color::Black;
    Random random_;
};

}  // namespace hayago::playout
