#include <thread>

#include <gmock/gmock.h>

#include "playout/rave/node_pool.hpp"

namespace hayago::playout::rave {
namespace {

TEST(ScoreRow, CountsScoresInWhateverOrderTheirVisitsEnd) {
    Node node{};
    const Edge edge{&node, 3};
    static_cast<void>(edge.begin_visits(4, Sharing::Shared));
    for (const float score : {10.F, -2.F, 4.F}) edge.add_score(score, Sharing::Shared);
    EXPECT_FLOAT_EQ(edge.scores().mean, 4);
    EXPECT_FLOAT_EQ(edge.scores().variance, 24);
}

TEST(ScoreRow, LosesNoScoreBetweenThreads) {
    ScoreRow<2> row;
    const auto add = [&](float score) {
        for (int i = 0; i < 20'000; ++i) row.add(1, score, Sharing::Shared);
    };
    std::thread other{add, 9.F};
    add(-1);
    other.join();
    EXPECT_NEAR(row.get(1).mean, 4, 0.01);
    EXPECT_NEAR(row.get(1).variance, 25, 0.1);
}

TEST(NodePool, StaysWithinItsCapAndReusesWhatIsDiscarded) {
    NodePool pool{1};
    std::vector<Node*> nodes;
    while (!pool.ran_out()) pool.refill(nodes);
    EXPECT_LE(nodes.size() * sizeof(Node), 1U << 20U);

    nodes[0]->children[3] = nodes[1];
    nodes[1]->more = nodes[2];
    pool.discard(nodes[0]);
    std::vector<Node*> reused;
    pool.refill(reused);
    EXPECT_THAT(reused, testing::UnorderedElementsAre(nodes[0], nodes[1], nodes[2]));
    EXPECT_EQ(nodes[0]->children[3], nullptr);
}

}  // namespace
}  // namespace hayago::playout::rave
