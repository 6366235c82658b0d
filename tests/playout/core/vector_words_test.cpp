// Bitboards of every register width, whatever this processor has: the compiler emulates the rest.

#define HAYAGO_KERNEL emulated
#include "playout/core/vector_words.hpp"

#include <gtest/gtest.h>

#include <set>

#include "playout/core/random.hpp"

namespace hayago::playout {
namespace {

template <class Bits>
class BitboardOfWidth : public testing::Test {};

using Widths =
    testing::Types<Bitboard<9, emulated::VectorWords<2>>, Bitboard<13, emulated::VectorWords<4>>,
                   Bitboard<19, emulated::VectorWords<8>>, Bitboard<25, emulated::VectorWords<8>>>;
TYPED_TEST_SUITE(BitboardOfWidth, Widths, );

TYPED_TEST(BitboardOfWidth, FindsTheNeighborsThatPlainArithmeticDoes) {
    constexpr Layout kLayout = TypeParam::kLayout;
    const Size size{kLayout.side};
    Random random{1};
    for (int trial = 0; trial < 200; ++trial) {
        TypeParam stones;
        std::set<int> expected;
        for (int i = 0; i <= trial / 8; ++i) {
            const Point point{random.below(size.width), random.below(size.height)};
            stones |= TypeParam::of(kLayout.cell(point));
            for (const Point side : size.neighbors(point)) {
                expected.insert(kLayout.cell(side).index());
            }
        }
        const TypeParam neighbors = stones.neighbors() & TypeParam::covering(size);
        ASSERT_EQ(neighbors.count(), std::ssize(expected));
        int rank = 0;
        for (const int index : expected) {
            ASSERT_EQ(neighbors.choose([&](int) { return rank; }).index(), index);
            ++rank;
        }
    }
}

}  // namespace
}  // namespace hayago::playout
