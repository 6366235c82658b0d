#include <gmock/gmock.h>

#include <set>

#include "playout/kernel/factory.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

class Inputs : public testing::Test {
protected:
    void set_root(const Board& board, Color to_move) {
        size_ = board.size();
        reader_ = factory_.make_input_reader(size_, 1);
        reader_->set_root({board, to_move});
    }

    const NetworkInputs& read(const std::vector<Point>& points = {}, Count count = {}) {
        std::vector<Cell> line;
        line.reserve(points.size());
        for (const Point point : points) line.push_back(Layout::holding(size_).cell(point));
        inputs_ = reader_->read(line, count, 4);
        return inputs_;
    }

    /// Where the plane is more than a quarter full, as the network sees the board.
    [[nodiscard]] std::vector<Point> marked(Plane plane) const {
        std::vector<Point> points;
        for (std::size_t i = 0; const Point point : size_.points()) {
            if (inputs_.points[i++][plane] > NetworkInputs::kFull / 4) points.push_back(point);
        }
        return points;
    }

    Factory factory_{{}};
    Size size_;
    std::unique_ptr<InputReader> reader_;
    NetworkInputs inputs_;
};

constexpr std::string_view kKo = R"(
    . . . . .
    . X O . .
    X O . O .
    . X O . . )";

TEST_F(Inputs, AreFromTheSideToMove) {
    set_root(diagram(kKo), Color::Black);
    read();
    EXPECT_THAT(marked(Plane::OurStone), UnorderedElementsAreArray("B3 A2 B1"_pts));
    EXPECT_EQ(marked(Plane::TheirsInAtari), "B2"_pts);
    EXPECT_EQ(marked(Plane::Captures), "C2"_pts);
    EXPECT_THAT(marked(Plane::Illegal), IsEmpty());

    read("C2"_pts);
    EXPECT_THAT(marked(Plane::OurStone), UnorderedElementsAreArray("C3 D2 C1"_pts));
    EXPECT_EQ(marked(Plane::LastMove), "C2"_pts);
    EXPECT_THAT(marked(Plane::Illegal), UnorderedElementsAreArray("B2 A1"_pts));
}

TEST_F(Inputs, ShowWhoOwnsEachPointAfterPlayouts) {
    set_root(diagram(R"(
        . X O . O
        X X O O .
        . X O . O )"),
             Color::White);
    read();
    EXPECT_THAT(marked(Plane::TheirsInPlayouts),
                UnorderedElementsAreArray("A1 A2 A3 B1 B2 B3"_pts));
    EXPECT_EQ(marked(Plane::OursInPlayouts).size(), 9U);
}

TEST_F(Inputs, ASquareTurnsEightWaysAndARectangleFour) {
    for (const auto& [size, ways] : {std::pair{Size{7}, 8U}, {Size{8}, 8U}, {Size{6, 9}, 4U}}) {
        set_root(Board{size}, Color::Black);
        std::set<Point> seen;
        for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
            reader_->set_symmetry(symmetry);
            read("B1 B2"_pts);
            const Point stone = marked(Plane::OurStone).at(0);
            EXPECT_THAT(size.neighbors(stone), testing::Contains(marked(Plane::TheirStone).at(0)));
            seen.insert(stone);
        }
        EXPECT_EQ(seen.size(), ways);
    }
}

TEST_F(Inputs, SayWhoWinsTheClosestCountByArea) {
    set_root(Board{Size{9}}, Color::Black);
    const auto parity = [&](Count count) { return read({}, count).scalars[3]; };
    EXPECT_EQ(parity({.bonus = -6.5}), 1);
    EXPECT_EQ(parity({.bonus = -7}), 0);
    EXPECT_EQ(parity({.bonus = -7.5}), -1);
    EXPECT_EQ(parity({.bonus = -6.5, .is_territory = true}), 0);
}

}  // namespace
}  // namespace hayago::playout
