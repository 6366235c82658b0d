#include <hayago/glance.hpp>

#include <utility>

#include "playout/evaluate/evaluator.hpp"

namespace hayago {
namespace {

using playout::Leaf;
using playout::Root;

Settings with_raw_policy(Settings settings) {
    settings.tuning.emplace("policy_power", 1);
    return settings;
}

Glance glance_of(const Leaf& leaf, const Root& root) {
    const Game& game = root.game();
    const Layout layout = root.position().layout;
    const Color mover = game.to_move();
    const float sign = playout::sign_for(mover);
    const double win = mover == Color::Black ? leaf.win_rate : 1 - leaf.win_rate;
    Glance glance{.to_move = mover,
                  .win = win,
                  .loss = 1 - win,
                  .lead = sign * root.lead(leaf.score),
                  .policy = Grid<std::optional<double>>{game.size()},
                  .ownership = Grid<float>{game.size()}};
    glance.score = glance.lead;
    for (const Point point : game.size().points()) {
        glance.ownership[point] = sign * leaf.ownership[layout.cell(point)];
    }

    // The network knows neither superko nor suicide, so its moves are not quite the game's.
    const std::vector<Point> legal = game.legal_moves(mover);
    CellMap<float> priors;
    for (const auto [cell, probability] : leaf.priors) {
        if (cell.is_none()) glance.pass = probability;
        if (!cell.is_none()) priors[cell] = probability;
    }
    double total = glance.pass;
    for (const Point point : legal) total += priors[layout.cell(point)];
    if (total == 0) glance.pass = total = 1;
    for (const Point point : legal) glance.policy[point] = priors[layout.cell(point)] / total;
    glance.pass /= total;
    return glance;
}

}  // namespace

struct Glances::State {
    explicit State(Settings settings) : factory{with_raw_policy(std::move(settings))} {}

    playout::Factory factory;
    std::optional<Size> size;  ///< That the evaluator serves.
    std::unique_ptr<playout::Evaluator> evaluator;
};

Glances::Glances(Settings settings) : state_{std::make_unique<State>(std::move(settings))} {}
Glances::Glances(Glances&& other) noexcept = default;
Glances& Glances::operator=(Glances&& other) noexcept = default;
Glances::~Glances() = default;

Glance Glances::at(const Game& game) {
    const Settings& settings = state_->factory.settings();
    if (settings.katago_network()) {
        return glance(*settings.network, game, {.optimism = 0}, settings.kernel);
    }
    if (state_->size != game.size()) {
        state_->evaluator = make_network_evaluator(state_->factory, game.size(), settings.seed);
        state_->size = game.size();
    }
    const Root root{game};
    Leaf leaf;
    leaf.wants_priors = leaf.wants_value = leaf.wants_ownership = true;
    leaf.seed = settings.seed;
    state_->evaluator->set_root(root);
    evaluate_to_the_end(*state_->evaluator, {&leaf, 1});
    return glance_of(leaf, root);
}

}  // namespace hayago
