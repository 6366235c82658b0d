#include <iostream>
#include <nlohmann/json.hpp>
#include <tuple>

#include "tests/engine/helpers.hpp"
#include "tests/support/shared_data.hpp"

namespace hayago {
namespace {

TEST(SgfCollections, ReadingGoesOnAfterABadGame) {
    std::istringstream input{
        "(;SZ[2])(;SZ[9];B[zz]\n"
        "(;W[aa]))(;SZ[3])\n"
        "(;SZ[9];B[aa];W\n"
        "(;SZ[4])\n"
        "(;SZ[9];B[aa]\n"
        "(;SZ[5])\n"};
    sgf::Reader reader{input};
    EXPECT_EQ(reader.next().value().size, Size{2});
    for (const int side : {3, 4, 5}) {
        EXPECT_THROW(std::ignore = reader.next(), sgf::Error);
        EXPECT_EQ(reader.next().value().size, Size{side});
    }
    EXPECT_FALSE(reader.next());
}

TEST(SgfCollections, LinesAreCountedAcrossGames) {
    std::istringstream input{"(;)\n(;)\n(;) (;SZ[0])"};
    sgf::Reader reader{input};
    const auto read_all = [&] {
        while (reader.next()) {
        }
    };
    EXPECT_THAT(read_all, ThrowsMessage<sgf::Error>(HasSubstr("line 3, column 9")));
}

std::vector<Point> points_named(const nlohmann::json& names) {
    std::vector<Point> points;
    for (const auto& name : names) points.push_back(parse_point(name.get<std::string>()).value());
    return points;
}

TEST(SgfCollections, RealFilesLoadToTheirKnownPositions) {
    const auto folder = shared_data("sgf-samples");
    if (folder.empty()) GTEST_SKIP() << kNoSharedData;
    const auto samples = nlohmann::json::parse(std::ifstream{folder / "expected.json"});
    ASSERT_FALSE(samples.empty());
    for (const auto& [name, expected] : samples.items()) {
        SCOPED_TRACE(name);
        const sgf::Record record = sgf::load(folder / name);
        EXPECT_EQ(record.size, Size{expected.at("size").get<int>()});
        EXPECT_EQ(record.moves.size(), expected.at("moves").get<std::size_t>());
        EXPECT_EQ(record.komi ? nlohmann::json(*record.komi) : nlohmann::json(),
                  expected.at("komi"));
        EXPECT_EQ(sgf::parse(sgf::to_string(record)), record);

        const Board board = sgf::replay(record).board();
        EXPECT_THAT(board.stones(Color::Black),
                    UnorderedElementsAreArray(points_named(expected.at("black"))));
        EXPECT_THAT(board.stones(Color::White),
                    UnorderedElementsAreArray(points_named(expected.at("white"))));
    }
    std::cout << samples.size() << " files\n";
}

TEST(SgfCollections, SlowEveryRecordedGameIsLegal) {
    const auto folder = shared_data("games");
    if (folder.empty()) GTEST_SKIP() << kNoSharedData;
    const std::string text = output_of("xz -dc '" + folder.string() + "'/*.sgf.xz");
    std::istringstream input{text};
    sgf::Reader reader{input};
    std::ptrdiff_t games = 0;
    std::size_t moves = 0;
    while (const auto record = reader.next()) {
        ++games;
        moves += record->moves.size();
        Game game = sgf::replay(*record, {.before_move = 1});
        for (const Move move : record->moves) {
            ASSERT_TRUE(game.play(move, Enforce::SimpleKo)) << "game " << games << ", " << move;
        }
    }
    EXPECT_EQ(games, std::ranges::count(text, '\n'));
    std::cout << games << " games, " << moves << " moves\n";
}

}  // namespace
}  // namespace hayago
