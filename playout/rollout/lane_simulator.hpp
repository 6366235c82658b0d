#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"
#include "playout/rollout/lane_games.hpp"
#include "playout/rollout/opening_board.hpp"
#include "playout/rollout/simulator.hpp"

namespace hayago::playout::lanes {

/// Runs standard playouts in bulk. Each is opened on an OpeningBoard, and then waits for a lane.
///
/// The lanes go in *rounds* of a survey and a few steps, and take new games only between rounds.
/// Games are opened in order and have their own dice after that, so a playout's moves depend
/// neither on the number of lanes nor on the size of its batch.
template <class Lanes, class Bits>
class LaneSimulator final : public Simulator {
public:
    LaneSimulator(Size size, std::uint64_t seed)
        : games_{size}, board_{games_.board()}, root_{size}, random_{seed} {}

    [[nodiscard]] int batch_size() const override { return 256; }
    [[nodiscard]] int batch_unit() const override { return 32; }
    void reseed(std::uint64_t seed) override { random_ = Random{seed}; }

    void set_root(const Position& root) override {
        root_ = set_up<Bits>(root);
        opening_.emplace(root);
        first_to_move_ = root.to_move;
    }

    void run(std::span<Playout> playouts) override {
        waiting_ = playouts;
        for (int lane = 0; lane < Lanes::kCount; ++lane) seat_next(lane);
        while (playing_ > 0) {
            games_.survey();
            for (Word& moves : log_) moves = games_.step();
            write_down_moves();
            replace_finished();
        }
    }

private:
    static constexpr int kSide = Bits::kSide;
    using Word = typename Lanes::Word;

    // These two shape the games, so they are the same for all kernels, and suit the wide ones.
    static constexpr int kStepsInRound = kSide <= 13 ? 12 : 16;
    /// The share of the board that the opening leaves empty.
    static constexpr int kPercentLeft = kSide <= 9 ? 60 : (kSide <= 13 ? 46 : 40);

    [[nodiscard]] int area() const { return root_.size().area(); }

    /// Gives a free lane the next playout that has moves to make, if there is one.
    [[gnu::noinline]] void seat_next(int lane) {
        for (; !waiting_.empty() && seats_[lane] == nullptr; waiting_ = waiting_.subspan(1)) {
            Playout& playout = waiting_.front();
            if (playout.already_over) {
                count_as_it_stands(playout);
                continue;
            }
            const std::size_t limit = playout.moves.size() + Playout::kMovesPerPoint * area();
            opening_->start(playout);
            opening_->play_on(playout, area() * kPercentLeft / 100 + 1, random_);
            games_.start(lane, opening_->folded(), static_cast<int>(limit - playout.moves.size()),
                         random_.next());
            seats_[lane] = &playout;
            ++playing_;
        }
    }

    [[gnu::noinline]] void write_down_moves() {
        for (int lane = 0; lane < Lanes::kCount; ++lane) {
            if (seats_[lane] == nullptr) continue;
            auto& moves = seats_[lane]->moves;
            Cell* const first = moves.begin();
            std::size_t count = moves.size();
            // The next move writes over a step without one.
#pragma GCC unroll 16
            for (const Word& step : log_) {
                const auto index = static_cast<std::int16_t>(step[lane]);
                first[count] = Cell{index};
                count += std::size_t{index != Games<Lanes, kSide>::kNoMove};
            }
            moves.truncate(count);
        }
    }

    [[gnu::noinline]] void replace_finished() {
        const Word is_over = games_.is_over();
        FixedList<int, Lanes::kCount> finished;
        for (int lane = 0; lane < Lanes::kCount; ++lane) {
            finished.push_back_if((is_over[lane] != 0) & (seats_[lane] != nullptr), lane);
        }
        if (finished.empty()) return;
        const Word is_passed_out = games_.is_passed_out();
        const Word areas = games_.count();
        for (const int lane : finished) {
            Playout& playout = *std::exchange(seats_[lane], nullptr);
            --playing_;
            if (is_passed_out[lane] != 0) {
                count_passed_out(playout, lane, areas[lane]);
            } else {
                count_as_it_stands(playout);
            }
            seat_next(lane);
        }
    }

    void count_passed_out(Playout& playout, int lane, int last_movers_area) const {
        const bool first_moved_last = playout.moves.size() % 2 == 1;
        const int sign = first_moved_last == (first_to_move_ == Color::Black) ? 1 : -1;
        playout.margin = sign * (2 * last_movers_area - area());
        if (playout.wants_owners) unfold_owners(games_.area(lane), board_, sign, playout.owners);
    }

    /// Any empty region may be left, which is rare enough to play the game again for.
    [[gnu::noinline]] void count_as_it_stands(Playout& playout) const {
        ChainBoard<Bits> board = root_;
        play_line(board, first_to_move_, playout.moves);
        count_area(board, playout);
    }

    Games<Lanes, kSide> games_;
    std::array<Word, kStepsInRound> log_{};  ///< The moves of a round.
    std::array<Playout*, Lanes::kCount> seats_{};
    int playing_ = 0;
    std::span<Playout> waiting_;
    std::optional<OpeningBoard<kSide>> opening_;
    FoldedSet<kSide> board_;
    ChainBoard<Bits> root_;
    Color first_to_move_ = Color::Black;
    Random random_;
};

}  // namespace hayago::playout::lanes
