// Lanes of every width, whatever this processor has: the compiler emulates the rest.

#define HAYAGO_KERNEL emulated
#include "playout/core/game_lanes.hpp"

#include <gmock/gmock.h>

#include "bench/reference/playout.hpp"
#include "playout/rollout/lane_simulator.hpp"
#include "tests/playout/playouts.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

/// Follows one lane step by step on a reference board.
template <int Side>
class Witness {
public:
    explicit Witness(Size size) : board_{size} { list_moves(); }

    /// Only the trial of a stalled game may be missing, and that must then be played.
    void see_options(const FoldedSet<Side>& options) {
        for (const Point point : moves_) {
            if (options.contains(point)) continue;
            ASSERT_EQ(on_trial_.value_or(point), point) << "withheld" << Board{board_.grid()};
            on_trial_ = point;
        }
    }

    void see_move(Cell cell) {
        const Move move = move_at(Layout{Side}, to_move_, cell);
        ASSERT_TRUE(move.point ? std::ranges::count(moves_, *move.point) == 1 : moves_.empty())
            << move << Board{board_.grid()};
        ASSERT_TRUE(!on_trial_ || on_trial_ == move.point)
            << "withheld " << *on_trial_ << Board{board_.grid()};
        on_trial_.reset();
        board_.play(move);
        to_move_ = opponent(to_move_);
        list_moves();
    }

private:
    void list_moves() {
        moves_ = board_.size().points();
        std::erase_if(moves_, [&](Point at) { return !playout_may_play(board_, to_move_, at); });
    }

    ReferenceBoard board_;
    Color to_move_ = Color::Black;
    std::vector<Point> moves_;
    std::optional<Point> on_trial_;
};

template <int Side>
void expect_every_move_on_offer(Size size, int lanes) {
    SCOPED_TRACE(to_string(size));
    using Games = lanes::Games<emulated::GameLanes<8>, Side>;
    const auto games = std::make_unique<Games>(size);
    std::vector<Witness<Side>> witnesses(lanes, Witness<Side>{size});
    Random random{static_cast<std::uint64_t>(size.area())};
    for (int lane = 0; lane < lanes; ++lane) {
        games->start(lane, {games->board(), {}, games->board()}, 3 * size.area(), random.next());
    }
    for (int step = 0, playing = lanes; playing > 0; ++step) {
        if (step % 4 == 0) games->survey();
        playing = 0;
        for (int lane = 0; lane < lanes; ++lane) {
            if (games->is_over()[lane] != 0) continue;
            ++playing;
            ASSERT_NO_FATAL_FAILURE(witnesses[lane].see_options(games->options(lane)));
        }
        const auto moves = games->step();
        for (int lane = 0; lane < lanes; ++lane) {
            const auto index = static_cast<std::int16_t>(moves[lane]);
            if (index == Games::kNoMove) continue;
            ASSERT_NO_FATAL_FAILURE(witnesses[lane].see_move(Cell{index}));
        }
    }
}

TEST(Lanes, WithholdNoLegalMoveOnSmallBoards) {
    for (const Size size : {Size{2}, Size{3}, Size{5}, Size{9, 2}, Size{4, 7}}) {
        expect_every_move_on_offer<9>(size, 8);
    }
}

TEST(Lanes, WithholdNoLegalMoveInAnySizeClassSlow) {
    expect_every_move_on_offer<9>(Size{9}, 8);
    expect_every_move_on_offer<13>(Size{13}, 8);
    expect_every_move_on_offer<19>(Size{19}, 3);
    expect_every_move_on_offer<19>(Size{6, 17}, 8);
    expect_every_move_on_offer<25>(Size{25, 8}, 2);
    expect_every_move_on_offer<25>(Size{3, 25}, 8);
}

template <int Side>
void expect_the_same_games_in_32_lanes() {
    const Position empty{Board{Size{Side}}, Color::Black};
    using Simulator = lanes::LaneSimulator<emulated::GameLanes<32>, Bitboard<Side>>;
    const auto widest = std::make_unique<Simulator>(empty.size, 1);
    widest->set_root(empty);
    std::vector<Playout> batch(50);
    widest->run(batch);
    auto wide = batch.begin();
    for_each_playout(empty, 50, {.policy = Policy::Uniform}, [&](const Playout& playout) {
        EXPECT_TRUE(std::ranges::equal(wide->moves, playout.moves));
        EXPECT_EQ(wide++->margin, playout.margin);
    });
}

TEST(Lanes, PlayTheSameGamesAtTheWidestWidth) {
    expect_the_same_games_in_32_lanes<9>();
    expect_the_same_games_in_32_lanes<19>();
}

}  // namespace
}  // namespace hayago::playout
