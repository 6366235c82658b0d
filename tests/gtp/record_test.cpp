#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::gtp {
namespace {

constexpr std::string_view kHandicapRecord =
    "(;GM[1]SZ[5]KM[0.5]RU[Japanese]HA[2]AB[bd][db];W[cc];B[bb];W[dd])";

class Records : public testing::Test {
protected:
    ScratchFolder folder_;
    Client client_;
};

TEST_F(Records, SizeKomiRulesHandicapAndTurnComeFromTheRecord) {
    EXPECT_EQ(client_.run("komi 9; loadsgf " + folder_.write("a.sgf", kHandicapRecord)), "black");
    EXPECT_EQ(client_.game().board(), diagram(R"(
        . . . . .
        . X . X .
        . . O . .
        . X . O .
        . . . . . )"));
    EXPECT_EQ(client_.game().rules(), Rules::japanese());
    EXPECT_EQ(client_.game().handicap(), 2);
    EXPECT_EQ(client_.run("undo; list_stones w"), "C3");
    EXPECT_EQ(client_.run("clear_board; get_komi"), "0.5");
}

TEST_F(Records, WhatTheRecordLeavesOutStaysAsItWas) {
    client_.run("komi 3; kgs-rules aga; loadsgf " + folder_.write("a.sgf", "(;SZ[9];B[ee])"));
    EXPECT_EQ(client_.game().komi(), 3);
    EXPECT_EQ(client_.game().rules(), Rules::aga());
}

TEST_F(Records, LoadingStopsBeforeTheNumberedMove) {
    const std::string path = folder_.write("a.sgf", kHandicapRecord);
    EXPECT_EQ(client_.run("loadsgf " + path + " 1"), "white");
    EXPECT_TRUE(client_.game().moves().empty());
    client_.run("loadsgf " + path + " 999");
    EXPECT_EQ(client_.game().moves().size(), 3U);
    client_.expect_refusal("loadsgf " + path + " 0", "a move number from 1");
}

TEST_F(Records, PathsMayHoldSpacesWithOrWithoutQuotes) {
    const std::string path = folder_.write("game  2 of 3.sgf", kHandicapRecord);
    for (const std::string& written : {path, '"' + path + '"'}) {
        EXPECT_EQ(client_.run("loadsgf " + written), "black");
        EXPECT_EQ(client_.run("loadsgf " + written + " 3"), "white");
    }
}

TEST_F(Records, ABadFileSaysWhatIsWrongAndChangesNothing) {
    client_.run("boardsize 9; komi 4; play b e5");
    const auto refuses = [&](const std::string& path, std::string_view cause) {
        client_.expect_refusal("loadsgf " + path, "cannot load file: ");
        client_.expect_refusal("loadsgf " + path, cause);
    };
    refuses(folder_.path("missing.sgf"), "missing.sgf");
    refuses(folder_.path(""), "hayago-test");
    refuses(folder_.write("empty.sgf", ""), "empty.sgf");
    refuses(folder_.write("cut.sgf", "(;SZ[9]KM[1]\n;B[aa];W[b"), "line 2");
    refuses(folder_.write("chess.sgf", "(;GM[3])"), "GM");
    refuses(folder_.write("off.sgf", "(;SZ[5]KM[1];B[jj])"), "jj");
}

TEST_F(Records, ASavedGameLoadsBackTheSame) {
    const std::string path = folder_.path("my game.sgf");
    const std::string before = client_.run(
        "boardsize 9 7; komi -2.5; kgs-rules aga; set_free_handicap c3 g5; play w a1; play b a2; "
        "play w pass; play b b1; printsgf " +
        path + "; showboard");
    Client other;
    EXPECT_EQ(other.run("loadsgf " + path + "; showboard"), before);
    EXPECT_EQ(other.game().handicap(), 2);
    EXPECT_EQ(sgf::parse(client_.run("printsgf")), sgf::load(path));
}

TEST_F(Records, AnUnwritablePathIsNamed) {
    client_.expect_refusal("printsgf " + folder_.path("no/such/folder.sgf"), "cannot save file: ");
    client_.expect_refusal("printsgf " + folder_.path("no/such/folder.sgf"), "folder.sgf");
}

TEST_F(Records, AFlawedGameLoadsWithAWarning) {
    client_.run("loadsgf " + folder_.write("a.sgf", "(;SZ[5]RU[house];B[aa];W[aa])"));
    EXPECT_EQ(client_.run("list_stones w"), "A5");
    EXPECT_THAT(client_.notes, testing::HasSubstr("move 2, white A5: it replaces"));
    EXPECT_THAT(client_.notes, testing::HasSubstr("RU[house]"));
}

TEST_F(Records, SavingALoadedFileLosesNothing) {
    const std::string text =
        "(;SZ[9]XX[private]GN[\xC8\xE6\xC0\xCC]\n;B[ee]C[good]\n(;W[cc]TR[ee])\n(;W[gc]))\n(;SZ[5]"
        ")";
    const std::string path = folder_.write("a.sgf", text);
    client_.run("loadsgf " + path + "; printsgf " + path);
    EXPECT_EQ(read_file(path), text);

    client_.run("undo; play w a1; komi 3; printsgf " + path);
    Client other;
    EXPECT_EQ(other.run("loadsgf " + path + "; list_stones w"), "A1");
    EXPECT_EQ(other.game().komi(), 3);
    EXPECT_THAT(read_file(path), testing::EndsWith("(;W[cc]TR[ee])\n(;W[gc]))\n(;SZ[5])"));

    client_.run("clear_board; printsgf " + path);
    EXPECT_EQ(sgf::load_collection(path).games.size(), 1U);
}

TEST_F(Records, AGameWithNowhereToBranchIsSavedBeforeTheOldOne) {
    const std::string path = folder_.write("a.sgf", "(;SZ[9]B[aa]C[old])");
    client_.run("loadsgf " + path + "; undo; play b e5; printsgf " + path);
    EXPECT_EQ(sgf::load(path).moves, std::vector{(Move{Color::Black, Point{4, 4}})});
    EXPECT_EQ(sgf::load_collection(path).games.at(1).text(sgf::Tree::kRoot, "C"), "old");
}

TEST_F(Records, SlowAFileTooLargeToHoldIsNotReplaced) {
    const std::string path = folder_.write("a.sgf", "(;SZ[9])" + std::string(sgf::kMaxBytes, '\n'));
    client_.run("loadsgf " + path + "; printsgf " + folder_.path("b.sgf"));
    client_.expect_refusal("printsgf " + path, "too large");
}

}  // namespace
}  // namespace hayago::gtp
