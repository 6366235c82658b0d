#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"
#include "playout/rollout/simulator.hpp"

namespace hayago::playout {

/// Plays games to the end under a policy, one at a time, on the incremental board.
template <class Policy>
class PolicySimulator final : public Simulator {
public:
    template <class... Args>
    PolicySimulator(Size size, std::uint64_t seed, const Args&... policy_args)
        : root_{size, policy_args...}, game_{root_}, random_{seed} {}

    [[nodiscard]] int batch_size() const override { return 1; }
    void reseed(std::uint64_t seed) override { random_ = Random{seed}; }

    void set_root(const Position& root) override {
        root_.set_position(root);
        first_to_move_ = root.to_move;
    }

    void run(std::span<Playout> playouts) override {
        for (Playout& playout : playouts) {
            game_ = root_;
            const Color to_move = play_line(game_, first_to_move_, playout.moves);
            if (!playout.already_over) play_out(to_move, playout);
            assert(game_.board().matches_recount());
            count_area(game_.board(), playout);
        }
    }

private:
    [[gnu::flatten, gnu::noinline]] void play_out(Color first, Playout& playout) {
        Random random = random_;  // Where it can stay in a register.
        Cell* next =
            playout.moves.extend(Playout::kMovesPerPoint * root_.board().size().area()).data();
        const Cell* after_pass = nullptr;
        const auto goes_on_after = [&](Color mover) {
            const Cell cell = *next++ = game_.choose(mover, random);
            if (cell.is_none()) [[unlikely]] {
                game_.pass(mover);
                if (std::exchange(after_pass, next) == next - 1) return false;
            } else {
                game_.play(mover, cell);
            }
            return next != playout.moves.end();
        };
        // The colour is a constant in each half of the loop.
        for (bool skips_black = first == Color::White;; skips_black = false) {
            if (!skips_black && !goes_on_after(Color::Black)) break;
            if (!goes_on_after(Color::White)) break;
        }
        playout.moves.truncate(next - playout.moves.begin());
        random_ = random;
    }

    Policy root_;
    Policy game_;
    Color first_to_move_ = Color::Black;
    Random random_;
};

}  // namespace hayago::playout
