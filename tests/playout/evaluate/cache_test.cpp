#include "playout/evaluate/cache.hpp"

#include <gtest/gtest.h>

#include "playout/core/random.hpp"
#include "playout/evaluate/packed_priors.hpp"
#include "tests/playout/player/random_mover.hpp"
#include "tests/support/diagram.hpp"

namespace hayago::playout {
namespace {

/// The network, and a count of what it is asked.
class CountedNetwork final : public Evaluator {
public:
    CountedNetwork(const Factory& factory, Size size, int& asked)
        : network_{make_network_evaluator(factory, size, 0)}, asked_{asked} {}

    [[nodiscard]] int batch_size() const override { return 1; }
    [[nodiscard]] int playouts_per_leaf() const override { return 1; }
    void set_root(const Root& root) override { network_->set_root(root); }
    [[nodiscard]] int unseen_points() const override { return network_->unseen_points(); }
    void evaluate(std::span<Leaf> leaves) override {
        asked_ += static_cast<int>(std::ranges::count_if(leaves, &Leaf::wants_anything));
        network_->evaluate(leaves);
    }

private:
    std::unique_ptr<Evaluator> network_;
    int& asked_;
};

class EvaluationCache : public testing::Test {
protected:
    /// All that a new evaluator says of the game's position, from a root `back` moves before it.
    std::vector<float> answer(const Game& game, std::size_t back = 0,
                              const Settings& settings = {}) {
        const Factory factory{settings};
        const auto evaluator = with_cache(
            std::make_unique<CountedNetwork>(factory, game.size(), asked_), factory, game.size());
        Game earlier = game;
        earlier.take_back(back);
        const Root root{earlier};
        evaluator->set_root(root);
        Leaf leaf;
        leaf.wants_priors = leaf.wants_value = leaf.wants_ownership = true;
        for (const Move move : game.moves().last(back)) {
            leaf.line.push_back(cell_of(root.position().layout, move));
        }
        evaluator->evaluate({&leaf, 1});
        key_ = leaf.seed;
        std::vector<float> numbers{leaf.win_rate, leaf.score};
        for (const RatedMove move : leaf.priors) numbers.push_back(move.probability);
        for (const Point point : game.size().points()) {
            numbers.push_back(leaf.ownership[root.position().layout.cell(point)]);
        }
        return numbers;
    }

    /// Only the cache of the last settings is kept.
    void empty_cache() { answer(Game{Size{6}}, 0, {.tuning = {{"puct", 9.F}}}); }

    int asked_ = 0;
    std::optional<std::uint64_t> key_;
};

TEST_F(EvaluationCache, ServesEveryEvaluatorOfTheSameSettingsAndTerms) {
    Game game{Size{7}};
    empty_cache();
    asked_ = 0;
    EXPECT_EQ(answer(game), answer(game));
    EXPECT_EQ(asked_, 1);
    answer(game, 0, {.seed = 2});
    answer(Game{Size{8}});
    game.set_rules(Rules::japanese());
    answer(game);
    game.set_komi(0.5);
    answer(game);
    game.set_to_move(Color::White);
    answer(game);
    EXPECT_EQ(asked_, 6);
}

TEST_F(EvaluationCache, AnAnswerIsTheSameWhicheverRootFirstAskedForIt) {
    int shared = 0;
    RandomMover mover;
    for (const Rules& rules : {Rules::chinese(), Rules::japanese(), Rules::aga_button()}) {
        Game game{Size{7}, rules};
        for (std::size_t played = 1; played <= 70 && game.phase() == Phase::Playing; ++played) {
            game.play(mover.choose(game, game.to_move()));
            if (played % 2 == 1) continue;
            empty_cache();
            const std::vector<float> from_afar = answer(game, std::min<std::size_t>(played, 9));
            const auto key = key_;
            empty_cache();
            const std::vector<float> from_near = answer(game, played % 3);
            if (key != key_) continue;  // A playout remembers a ko only if it is in its line.
            ++shared;
            EXPECT_EQ(from_afar, from_near) << game.board().diagram();
        }
    }
    EXPECT_GT(shared, 60);
}

TEST_F(EvaluationCache, ARootThatHidesOtherPointsFromTheNetworkHasItsOwnAnswers) {
    Game game{Size{9}};
    game.set_komi(60.5);
    for (const Point point : "E5 A1 C3 A9 G7 J1"_pts) game.play({game.to_move(), point});
    empty_cache();
    const std::vector<float> afresh = answer(game);
    empty_cache();
    EXPECT_NE(answer(game, 6), afresh);
    EXPECT_EQ(answer(game), afresh);
}

TEST(PackedPriors, KeepTheirOrderAndThreeFigures) {
    Random random{1};
    for (int i = 0; i < 1000; ++i) {
        const float prior = std::exp(-20 * random.fraction());
        EXPECT_NEAR(unpacked(packed(prior)), prior, prior / 4000);
        EXPECT_LT(packed(0.99F * prior), packed(prior));
    }
    EXPECT_EQ(unpacked(packed(1)), 1);
    EXPECT_NE(packed(0), PackedPrior{});
}

}  // namespace
}  // namespace hayago::playout
