#include <iterator>
#include <regex>

#include "tests/engine/helpers.hpp"

namespace hayago {
namespace {

sgf::Record read_back(const sgf::Record& record) { return sgf::parse(sgf::to_string(record)); }

TEST(SgfWriting, AGameIsWrittenAsFf4) {
    Game game{Size{9}, Rules::japanese()};
    game.place_handicap("C3 G7"_pts);
    play_in_turn(game, "E5 pass");
    game.resign(Color::White);
    const std::regex version{R"(hayago:\d+\.\d+\.\d+)"};
    EXPECT_EQ(std::regex_replace(sgf::to_string(sgf::record_of(game)), version, "hayago:V"),
              "(;GM[1]FF[4]CA[UTF-8]AP[hayago:V]SZ[9]KM[6.5]RU[Japanese]HA[2]RE[B+R]\n"
              "AB[gc][cg]PL[W]\n"
              ";W[ee];B[])\n");
}

TEST(SgfWriting, TextReadsBackTheSame) {
    const sgf::Record record{.black_player = "a]b\\",
                             .white_player = "本因坊]; [",
                             .result = "W+0.5",
                             .comment = "[one\n\n];B[aa])"};
    EXPECT_EQ(read_back(record), record);
}

TEST(SgfWriting, AnyKomiAndRulesReadBackTheSame) {
    for (const double komi : {375.0, 3.75, -0.1, 1e300}) {
        EXPECT_EQ(read_back({.komi = komi}).komi, komi);
    }
    for (const Rules rules : {Rules::chinese(), Rules::korean(), Rules::aga(), Rules::new_zealand(),
                              Rules::tromp_taylor(), Rules{.ko = KoRule::Simple},
                              Rules{Scoring::Territory, KoRule::Situational,
                                    HandicapBonus::PerStoneAfterFirst, true, true, true}}) {
        EXPECT_EQ(read_back({.rules = rules}).rules, rules);
    }
}

TEST(SgfWriting, SetupsReadBackInTheirOrder) {
    const sgf::Record record = sgf::parse("(;AB[aa]AW[bb];AE[aa]AB[cc];B[dd];AW[dd]PL[B])");
    EXPECT_EQ(read_back(record), record);
}

TEST(SgfWriting, RandomGamesReplayToTheSamePosition) {
    std::mt19937 random{3};
    for (const Size size : {Size{2}, Size{9, 13}, Size{19}, Size{25}}) {
        Game game{size, Rules::new_zealand()};
        for (int i = 0; i < 3 * size.area(); ++i) {
            game.play(random_move(game.to_move(), size, random), Enforce::Position);
        }
        game.set_to_move(Color::White);
        const Game copy = sgf::replay(read_back(sgf::record_of(game)));
        EXPECT_EQ(copy.board(), game.board());
        EXPECT_EQ(copy.to_move(), Color::White);
        EXPECT_EQ(copy.prisoners(Color::Black), game.prisoners(Color::Black));
    }
}

TEST(SgfFiles, SavingReplacesTheFileOrLeavesItAlone) {
    const ScratchFolder folder;
    const auto path = folder.write("game.sgf", "(;SZ[5])");
    EXPECT_THROW(sgf::save(path, {.size = Size{9}, .moves = {black("T19"_pt)}}), sgf::Error);
    EXPECT_EQ(sgf::load(path).size, Size{5});
    sgf::save(path, {.size = Size{9}});
    EXPECT_EQ(sgf::load(path).size, Size{9});
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator{folder.path()}, {}), 1);
}

TEST(SgfFiles, SavingFollowsALink) {
    const ScratchFolder folder;
    const auto path = folder.write("game.sgf", "(;SZ[5])");
    std::filesystem::create_symlink(path, folder.path() / "link.sgf");
    sgf::save(folder.path() / "link.sgf", {.size = Size{9}});
    EXPECT_EQ(sgf::load(path).size, Size{9});
}

TEST(SgfFiles, AnUnwritablePathIsNamed) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { sgf::save(folder.path() / "gone" / "game.sgf", {}); },
                ThrowsMessage<sgf::Error>(HasSubstr("gone/game.sgf: ")));
    EXPECT_THAT([&] { sgf::save(folder.path(), {}); },
                ThrowsMessage<sgf::Error>(HasSubstr("directory")));
}

}  // namespace
}  // namespace hayago
