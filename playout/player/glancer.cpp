#include "playout/player/glancer.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "playout/evaluate/root.hpp"
#include "playout/evaluate/softmax.hpp"
#include "playout/kernel/kernel.hpp"

namespace hayago::playout {
namespace {

const katago::Model& model_in(const Network& network) {
    if (const auto* const model = std::get_if<katago::Model>(&network.weights)) return *model;
    throw std::invalid_argument{"the network is not one of KataGo's"};
}

}  // namespace

float checked_advantage(double advantage) {
    if (std::abs(advantage) <= kMostAdvantage) return static_cast<float>(advantage);
    throw std::invalid_argument{"an advantage runs from -3 to 3"};
}

Glancer::Glancer(const Network& network, Game game, const GlanceQuery& query, KernelName kernel)
    : model_{model_in(network)},
      game_{std::move(game)},
      mover_{query.color.value_or(game_.to_move())},
      optimism_{static_cast<float>(query.optimism)},
      pass_{model_, tensor_kernel(kernel).machine(game_.size().width, game_.size().height),
            game_.size()} {
    const bool is_in_range = query.symmetry >= 0 && query.symmetry < kSymmetries &&
                             query.optimism >= 0 && query.optimism <= 1;
    if (!is_in_range) {
        throw std::invalid_argument{"symmetries run from 0 to 7, and optimism from 0 to 1"};
    }
    katago::FeatureReader reader{model_};
    reader.set_root(game_, mover_);
    pass_.start(reader.read({}, {.komi = Root{game_, mover_}.count_after({}).bonus,
                                 .advantage = checked_advantage(query.advantage)}),
                query.symmetry, query.profile);
}

Glance Glancer::result() const {
    const katago::Outputs& outputs = pass_.outputs();
    const Size size = game_.size();
    Glance glance{.to_move = mover_,
                  .win = outputs.win,
                  .loss = outputs.loss,
                  .no_result = outputs.no_result,
                  .lead = outputs.lead,
                  .score = outputs.score,
                  .score_deviation = outputs.score_deviation,
                  .policy = Grid<std::optional<double>>{size},
                  .ownership = Grid<float>{size}};
    if (model_.version >= 9) {
        glance.result_error = outputs.result_error;
        glance.score_error = outputs.score_error;
    }
    std::vector<RatedMove> moves{{Cell::none(), outputs.moves.back().blend(optimism_)}};
    for (const Point point : size.points()) {
        const int index = pass_.index_of(point);
        glance.ownership[point] = outputs.ownership[index];
        if (game_.check({mover_, point}, Enforce::Position)) continue;
        moves.push_back({katago::kLayout.cell(point), outputs.moves[index].blend(optimism_)});
    }
    softmax(moves, 1);
    glance.pass = moves.front().probability;
    for (const auto [cell, probability] : std::span{moves}.subspan(1)) {
        glance.policy[katago::kLayout.point(cell)] = probability;
    }
    return glance;
}

}  // namespace hayago::playout

hayago::Glance hayago::glance(const playout::Network& network, const Game& game,
                              const GlanceQuery& query, KernelName kernel) {
    playout::Glancer glancer{network, game, query, kernel};
    while (!glancer.advance()) {
    }
    return glancer.result();
}
