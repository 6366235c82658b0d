#include <gmock/gmock.h>

#include <hayago/player.hpp>

#include "tests/support/diagram.hpp"
#include "tests/support/random_katago.hpp"

namespace hayago {
namespace {

Settings with_random_network(const RandomKataGo& design = RandomKataGo::of_version(15)) {
    return {.network = read_network(in_pieces(design.file()))};
}

/// No processor gets through this on 25x25 in one step.
Settings with_deep_network() {
    return with_random_network({.version = 17, .blocks = std::string(40, 'N'), .channels = 4});
}

Game lopsided_opening() {
    Game game{Size{7}};
    for (const Point point : "C3 E5 C5"_pts) game.play({game.to_move(), point});
    return game;
}

/// Whether the priors are those of a glance in some symmetry.
bool follows(const Snapshot& snapshot, const Settings& settings, const Game& game,
             GlanceQuery query = {}) {
    for (query.symmetry = 0; query.symmetry < 8; ++query.symmetry) {
        const Glance seen = glance(*settings.network, game, query);
        const bool agrees = std::ranges::all_of(snapshot.candidates, [&](const Candidate& each) {
            const double prior = each.move.point ? *seen.policy[*each.move.point] : seen.pass;
            return std::abs(each.prior / prior - 1) < 5e-4;
        });
        if (agrees) return true;
    }
    return false;
}

TEST(KataGoSearch, StartsFromTheNetworksPolicyAndItsValues) {
    const Settings settings = with_random_network();
    const Game game = lopsided_opening();
    const Snapshot found = Player{{.settings = settings}}.analyze(game, {.limit = {.visits = 1}});
    EXPECT_TRUE(follows(found, settings, game));

    Game next = game;
    const Candidate& best = found.candidates.front();
    next.play(best.move);
    int matches = 0;
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
        const Glance reply = glance(*settings.network, next, {.symmetry = symmetry});
        matches += int{std::abs(best.win_rate - reply.loss) < 1e-5 &&
                       std::abs(best.score_lead + reply.lead) < 1e-4 &&
                       std::abs(best.score_deviation - reply.score_deviation) < 1e-4};
    }
    EXPECT_GE(matches, 1);
}

TEST(KataGoSearch, ANewAdvantageIsHeardAndDropsTheTree) {
    const Settings settings = with_random_network();
    const Game game = lopsided_opening();
    Player player{{.settings = settings}};
    static_cast<void>(player.analyze(game, {.limit = {.visits = 5}}));
    const Snapshot found = player.analyze(game, {.limit = {.visits = 3}, .advantage = 2});
    EXPECT_EQ(found.visits, 3);
    EXPECT_TRUE(follows(found, settings, game, {.advantage = 2}));
    EXPECT_FALSE(follows(found, settings, game));
    EXPECT_THROW(player.start(game, {.advantage = 4}), std::invalid_argument);
}

TEST(KataGoSearch, GivesTheSameWhetherOrNotTheCacheHasIt) {
    const Settings settings = with_random_network();
    const auto lead = [&] {
        return Player{{.settings = settings}}
            .analyze(lopsided_opening(), {.limit = {.visits = 60}})
            .score_lead;
    };
    const double first = lead();
    EXPECT_EQ(lead(), first);
}

TEST(KataGoSearch, StopsInTheMiddleOfAnEvaluationAndSaysThatItKnowsNothing) {
    Player player{{.settings = with_deep_network()}};
    const Game game{Size{25}};
    EXPECT_TRUE(player.analyze(game, {}, [](Seconds) { return false; }).is_blank());

    const Decision decision =
        player.choose(game, {.limit = {.visits = 9}}, [](Seconds) { return false; });
    EXPECT_FALSE(decision.snapshot.is_blank());
    EXPECT_GT(decision.snapshot.candidates.front().prior, 0.01);  // The built-in network's.
}

TEST(KataGoSearch, OurOwnNetworkMovesWhenTimeIsShortOrAtARank) {
    const Settings settings = with_random_network();
    const Game game = lopsided_opening();
    const auto uses_it = [&](Conduct conduct, Limit limit) {
        Player player{{.settings = settings, .conduct = conduct, .limit = limit},
                      [] { return Seconds{}; }};
        return follows(player.choose(game).snapshot, settings, game);
    };
    EXPECT_TRUE(uses_it({}, {.time = Seconds{1}, .visits = 4}));
    EXPECT_FALSE(uses_it({}, {.time = Seconds{1e-6}, .visits = 4}));
    EXPECT_FALSE(uses_it({.rank = Rank::kyu(5)}, {.visits = 4}));
}

TEST(KataGoSearch, PlaysLegalGamesOnTwoThreads) {
    Settings settings = with_random_network();
    settings.threads = 2;
    for (const Size size : {Size{2}, Size{4, 3}}) {
        Player player{
            {.settings = settings, .conduct = {.no_resign = true}, .limit = {.visits = 6}}};
        Game game{size, Rules::tromp_taylor()};
        while (game.phase() == Phase::Playing && game.moves().size() < 20) {
            ASSERT_TRUE(game.play(player.choose(game).move.value()));
        }
    }
}

TEST(HumanPriors, ComeFromTheHumanNetworkInItsProfile) {
    const auto human = with_random_network({.version = 15, .imitates_people = true}).network;
    const Game game = lopsided_opening();
    const HumanProfile profile = HumanProfile::parse("rank_3k_1d").value();
    const Glance seen = glance(*human, game, {.profile = profile});
    EXPECT_NE(seen.pass, glance(*human, game).pass);

    Player player{{.settings = {.human_network = human}}};
    player.start(game, {.limit = {.visits = 2}, .profile = profile, .human_priors = true});
    while (player.step()) {
    }
    for (const Candidate& each : player.snapshot().candidates) {
        EXPECT_EQ(each.human_prior, each.move.point ? *seen.policy[*each.move.point] : seen.pass);
    }
}

TEST(HumanPriors, WithoutOneAreSurerAtAHigherRank) {
    const auto likeliest = [](std::string_view profile) {
        const Snapshot found =
            Player{}.analyze(lopsided_opening(), {.limit = {.visits = 2},
                                                  .profile = HumanProfile::parse(profile).value(),
                                                  .human_priors = true});
        double total = 0;
        for (const Candidate& each : found.candidates) total += each.human_prior.value();
        EXPECT_NEAR(total, 1, 1e-9);
        return std::ranges::max(found.candidates, {}, &Candidate::human_prior).human_prior;
    };
    EXPECT_GT(likeliest("rank_20k_9d"), likeliest("rank_9d_20k"));  // White is to move.
}

}  // namespace
}  // namespace hayago
