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
    EXPECT_EQ(client.session.player().snapshot().playouts, playout::Level{1}.playouts({}));
}

}  // namespace
}  // namespace hayago::gtp
