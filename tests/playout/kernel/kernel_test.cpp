// Every kernel that this processor can run, held against the reference board.

#include <gmock/gmock.h>

#include <cstdlib>

#include "bench/reference/playout.hpp"
#include "tests/playout/playouts.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

std::vector<Size> sizes_of_every_kind() {
    std::vector<Size> sizes{{2, 25}, {25, 3}, {9, 13}, {19, 7}, {5, 9}};
    for (int side = Size::kMinSide; side <= Size::kMaxSide; ++side) sizes.push_back({side});
    return sizes;
}

/// Compares the stones, and the liberties and legal moves near `focus` or, with none, everywhere.
void expect_same_position(const BoardFacts& facts, const ReferenceBoard& reference, Color to_move,
                          std::optional<Point> focus) {
    const Layout layout = Layout::holding(facts.size);
    const auto in_focus = [&](Point point) {
        return !focus || std::abs(point.col - focus->col) + std::abs(point.row - focus->row) <= 1;
    };
    ReferenceBoard::Position stones{facts.size};
    for (const BoardFacts::Stone& stone : facts.stones) {
        stones[layout.point(stone.cell)] = stone.ours ? to_move : opponent(to_move);
    }
    ASSERT_TRUE(stones == reference.grid());
    for (const BoardFacts::Stone& stone : facts.stones) {
        const Point point = layout.point(stone.cell);
        if (!in_focus(point)) continue;
        const auto liberties = static_cast<int>(reference.chain_at(point).liberties.size());
        ASSERT_EQ(stone.liberties, liberties) << point;
    }
    for (const Point point : facts.size.points()) {
        if (!in_focus(point)) continue;
        ASSERT_EQ(std::ranges::count(facts.legal_moves, layout.cell(point)),
                  reference.check({to_move, point}) ? 0 : 1)
            << point;
    }
}

void expect_a_sound_playout(const Playout& playout, Size size, const Settings& settings) {
    const Position empty{Board{size}, Color::Black};
    const auto board_reader = kernel(settings.kernel).board_reader(size);
    board_reader->set_root(empty);
    ReferenceBoard reference{size};
    BoardFacts facts;
    Color color = Color::Black;
    for (const Cell cell : playout.moves) {
        const Move move = move_at(empty.layout, color, cell);
        if (move.point) {
            ASSERT_TRUE(playout_may_play(reference, color, *move.point)) << move;
        } else if (settings.policy == Policy::Uniform) {
            for (const Point point : size.points()) {
                ASSERT_FALSE(playout_may_play(reference, color, point)) << "passed over " << point;
            }
        }
        reference.play(move);
        board_reader->play(cell);
        color = opponent(color);
        board_reader->read_board(facts);
        ASSERT_NO_FATAL_FAILURE(expect_same_position(facts, reference, color,
                                                     size.area() > 36 ? move.point : std::nullopt));
    }
    EXPECT_EQ(board_reader->hash(), Board{reference.grid()}.hash());
    EXPECT_EQ(playout.margin, reference.area(Color::Black) - reference.area(Color::White));
    if (!playout.wants_owners) return;
    for (const Point point : size.points()) {
        const std::optional<Color> owner = reference.owner(point);
        ASSERT_EQ(playout.owners[empty.layout.cell(point)], owner ? sign_for(*owner) : 0) << point;
    }
}

class EachKernel : public testing::TestWithParam<KernelName> {
protected:
    static void check_playouts(Policy policy, const std::vector<Size>& sizes) {
        for (const Size size : sizes) {
            SCOPED_TRACE(to_string(size));
            const Settings settings{.seed = static_cast<std::uint64_t>(size.area()),
                                    .policy = policy,
                                    .kernel = GetParam()};
            for_each_playout(
                {Board{size}, Color::Black}, size.area() <= 81 ? 4 : 1, settings,
                [&](const Playout& playout) { expect_a_sound_playout(playout, size, settings); });
        }
    }
};

TEST_P(EachKernel, PlaysByTheRulesOnEverySizeSlow) {
    check_playouts(Policy::Uniform, sizes_of_every_kind());
    check_playouts(Policy::Learned, sizes_of_every_kind());
}

TEST_P(EachKernel, PlaysByTheRulesInEverySizeClass) {
    const std::vector<Size> sizes{{2}, {5}, {13, 3}, {3, 19}, {25, 2}};
    check_playouts(Policy::Uniform, sizes);
    check_playouts(Policy::Learned, sizes);
}

TEST_P(EachKernel, PlaysByTheRulesOnTheIncrementalBoard) {
    for (const Size size : {Size{3}, Size{9}, Size{4, 7}}) {
        const auto simulator = kernel(GetParam()).incremental_simulator(size, 1);
        simulator->set_root({Board{size}, Color::Black});
        std::vector<Playout> batch(3);
        simulator->run(batch);
        for (const Playout& playout : batch) {
            expect_a_sound_playout(playout, size,
                                   {.policy = Policy::Uniform, .kernel = GetParam()});
        }
    }
}

// More games than lanes, each taken up somewhere along an earlier one: at a ko, a pass or the end.
TEST_P(EachKernel, GoesOnByTheRulesFromAnyOpening) {
    for (const Policy policy : {Policy::Uniform, Policy::Learned}) {
        const Size size{4, 3};
        const Settings settings{.policy = policy, .kernel = GetParam()};
        const Factory factory{settings};
        const auto simulator = factory.make_simulator(size, 1);
        simulator->set_root({Board{size}, Color::Black});
        std::vector<Playout> batch(100);
        simulator->run(batch);

        Random random{1};
        std::vector<std::size_t> openings;
        for (Playout& playout : batch) {
            playout.moves.truncate(random.below(playout.moves.size()));
            playout.already_over = random.below(8) == 0;
            playout.wants_owners = true;
            openings.push_back(playout.moves.size());
        }
        simulator->run(batch);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            EXPECT_EQ(batch[i].moves.size() == openings[i], batch[i].already_over);
            ASSERT_NO_FATAL_FAILURE(expect_a_sound_playout(batch[i], size, settings));
        }
    }
}

TEST_P(EachKernel, GoesOnByTheRulesFromARootWithStones) {
    const Size size{19, 4};
    const Settings settings{.policy = Policy::Uniform, .kernel = GetParam()};
    const auto simulator = kernel(GetParam()).uniform_simulator(size, 1);
    const Position empty{Board{size}, Color::Black};
    std::vector<Playout> batch(4);
    simulator->set_root(empty);
    simulator->run(batch);

    Playout whole = batch.front();
    constexpr int kOpening = 50;
    Board board{size};
    for (int ply = 0; ply < kOpening; ++ply) {
        board.play(
            move_at(empty.layout, ply % 2 == 0 ? Color::Black : Color::White, whole.moves[ply]));
    }
    simulator->set_root({board, Color::Black});
    play_from_root(*simulator, batch);
    for (const Playout& playout : batch) {
        whole.moves.truncate(kOpening);
        std::ranges::copy(playout.moves, whole.moves.extend(playout.moves.size()).begin());
        whole.margin = playout.margin;
        ASSERT_NO_FATAL_FAILURE(expect_a_sound_playout(whole, size, settings));
    }
}

TEST_P(EachKernel, PlaysTheSameGamesAsThePortableOne) {
    for (const Policy policy : {Policy::Uniform, Policy::Learned}) {
        for (const Size size : sizes_of_every_kind()) {
            EXPECT_EQ(random_game(size, {.policy = policy, .kernel = GetParam()}),
                      random_game(size, {.policy = policy, .kernel = KernelName::Portable}))
                << size;
        }
    }
}

TEST_P(EachKernel, AGameOwesNothingToTheOneThatHadItsLaneBefore) {
    const auto margins = [](KernelName name, int batch_size) {
        const auto simulator = kernel(name).uniform_simulator(Size{9}, 1);
        simulator->set_root({Board{Size{9}}, Color::Black});
        std::vector<int> all;
        for (std::vector<Playout> batch(batch_size); all.size() < 400;) {
            play_from_root(*simulator, batch);
            for (const Playout& playout : batch) all.push_back(playout.margin);
        }
        return all;
    };
    EXPECT_EQ(margins(GetParam(), 200), margins(KernelName::Portable, 4));
}

INSTANTIATE_TEST_SUITE_P(, EachKernel, testing::ValuesIn(available_kernels()),
                         [](const auto& each) { return std::string{to_string(each.param)}; });

}  // namespace
}  // namespace hayago::playout
