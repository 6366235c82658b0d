#include <gmock/gmock.h>

#include "tests/gtp/client.hpp"

namespace hayago::gtp {
namespace {

TEST(LevelCommand, ShowsAndSetsWhatTheFlagSets) {
    EXPECT_EQ(Client{}.run("level"), "10");
    Client client{"--level 3"};
    EXPECT_EQ(client.run("level"), "3");
    EXPECT_EQ(client.run("level 7; level"), "7");
}

TEST(LevelCommand, RefusesALevelThatDoesNotExist) {
    Client client{"--level 3"};
    for (const char* bad : {"level 0", "level 11", "level easy"}) {
        client.expect_refusal(bad, "from 1 to 10");
    }
    EXPECT_EQ(client.run("level"), "3");
}

TEST(LevelCommand, ALowLevelReadsLessAtOnce) {
    Client client;
    client.run("boardsize 9; level 1; genmove b");
    EXPECT_EQ(client.session.player().snapshot().visits, 2);
}

TEST(RankCommand, TheLaterOfARankAndALevelCounts) {
    Client client{"--level 3 --rank 12K"};
    EXPECT_EQ(client.run("rank"), "12k");
    EXPECT_EQ(client.run("rank 2dan; rank"), "2d");
    for (const char* bad :
         {"rank 26k", "rank 6d", "rank 0k", "rank 5", "rank -1d", "rank 1p", "rank 1.5k"}) {
        client.expect_refusal(bad, "from 25k to 5d");
    }
    EXPECT_EQ(client.run("level 10; rank"), "none");
}

TEST(RankCommand, AWeakRankOwesNothingToAnEarlierAnalysis) {
    Client client{"--rank 20k"};
    client.run("boardsize 9; kata-raw-nn 0; genmove b");
    EXPECT_LE(client.session.player().snapshot().visits, 4);
}

}  // namespace
}  // namespace hayago::gtp
