#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"
#include "playout/rollout/simd_games.hpp"
#include "playout/rollout/simulator.hpp"

namespace hayago::playout {

/// Feeds playouts through SimdGames, and refills each lane as soon as its game ends.
///
/// A playout has its own seed, so its moves do not depend on how many lanes there are.
template <class Bits, class Lanes>
class SimdSimulator final : public Simulator {
public:
    SimdSimulator(Size size, std::uint64_t seed)
        : root_{size},
          groups_(kGroups, Group{SimdGames<Lanes>{root_.empty()}}),
          most_moves_{Playout::kMovesPerPoint * size.area()},
          random_{seed} {}

    [[nodiscard]] int batch_size() const override { return 256; }

    void set_root(const Position& root) override {
        root_ = set_up<Bits>(root);
        first_to_move_ = root.to_move;
    }

    [[gnu::flatten]] void run(std::span<Playout> playouts) override {
        waiting_ = playouts;
        for (Group& group : groups_) {
            for (int lane = 0; lane < Lanes::kCount; ++lane) refill(group, lane);
        }
        for (bool busy = true; busy;) {
            for (int step = 0; step < kStepsBetweenLooks; ++step) take_a_step();
            busy = false;
            for (Group& group : groups_) {
                look_after(group);
                busy = busy || group.playing != 0;
            }
        }
    }

private:
    static constexpr int kGroups = 2;
    /// No more than the moves that a game remembers.
    static constexpr int kStepsBetweenLooks = 4;
    static constexpr int kMostMoves = Playout::kMovesPerPoint * Bits::kSide * Bits::kSide;

    struct Seat {
        Playout* playout = nullptr;
        std::array<std::int8_t, kStepsBetweenLooks + kMostMoves> moves{};  ///< After some junk.
    };
    struct Group {
        SimdGames<Lanes> games;
        std::array<Seat, Lanes::kCount> seats{};
        unsigned playing = 0;  ///< One bit for each lane.
    };

    /// The groups take each part in turn, so that one's latencies hide in another's work.
    void take_a_step() {
        const auto in_each_group = [&](auto part) {
            for (Group& group : groups_) {
                if (group.playing != 0) part(group.games);
            }
        };
        in_each_group([](auto& games) { games.list_options(); });
        in_each_group([](auto& games) { games.choose(); });
        in_each_group([](auto& games) { games.play(); });
    }

    /// Writes down the latest moves, and replaces the games that have ended.
    void look_after(Group& group) {
        const std::ptrdiff_t most_moves = most_moves_;
        for (int lane = 0; lane < Lanes::kCount; ++lane) {
            const std::uint32_t last_moves = group.games.last_moves(lane);
            const std::ptrdiff_t length = most_moves - group.games.moves_left(lane);
            std::memcpy(&group.seats[lane].moves[length], &last_moves, sizeof last_moves);
        }
        for (unsigned done = group.games.resting() & group.playing; done != 0; done &= done - 1) {
            const int lane = std::countr_zero(done);
            finish(group, lane);
            refill(group, lane);
        }
    }

    /// Takes the next playout that has moves to make, if there is one.
    void refill(Group& group, int lane) {
        while (!waiting_.empty()) {
            Playout& playout = waiting_.front();
            waiting_ = waiting_.subspan(1);
            ChainBoard<Bits> board = root_;
            const Color mover = play_line(board, first_to_move_, playout.moves);
            if (playout.already_over) {
                count_area(board.stones(Color::Black), board.stones(Color::White), board.empty(),
                           playout);
                continue;
            }
            group.games.start(lane, board, mover, most_moves_, random_.next());
            group.seats[lane].playout = &playout;
            group.playing |= 1U << lane;
            return;
        }
    }

    void finish(Group& group, int lane) {
        const Seat& seat = group.seats[lane];
        Playout& playout = *seat.playout;
        group.playing &= ~(1U << lane);
        const auto length = static_cast<std::size_t>(most_moves_ - group.games.moves_left(lane));
        const std::span<Cell> moves = playout.moves.extend(length);
        for (std::size_t i = 0; i < length; ++i) {
            moves[i] = Cell{seat.moves[kStepsBetweenLooks + i]};
        }

        const Color mover =
            playout.moves.size() % 2 == 0 ? first_to_move_ : opponent(first_to_move_);
        ByColor<Bits> stones;
        stones[mover] = group.games.template movers_stones<Bits>(lane);
        stones[opponent(mover)] = group.games.template others_stones<Bits>(lane);
        const Bits points = root_.empty() | root_.stones(Color::Black) | root_.stones(Color::White);
        count_area(stones[Color::Black], stones[Color::White],
                   points - stones[Color::Black] - stones[Color::White], playout);
    }

    ChainBoard<Bits> root_;
    Color first_to_move_ = Color::Black;
    std::vector<Group> groups_;
    std::span<Playout> waiting_;
    int most_moves_;
    Random random_;
};

}  // namespace hayago::playout
