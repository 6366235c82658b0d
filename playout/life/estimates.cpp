#include "playout/life/estimates.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <hayago/benson.hpp>

#include "playout/evaluate/evaluator.hpp"

namespace hayago::playout {
namespace {

constexpr float kSecureSurvival = 0.7F;
constexpr float kDeadSurvival = -0.1F;  // A chain whose fate hangs on the next move stays.
constexpr float kOftenShared = 0.3F;
/// What moving first must add to a point's ownership, beyond three standard errors, to matter.
constexpr float kWorthAMove = 0.03F;
/// The network's say in ownership. Playouts have the rest, as they fight long races out.
constexpr float kNetworkShare = 0.3F;
constexpr float kKataGoShare = 0.5F;
constexpr int kPlayoutsPerEvaluation = 64;

}  // namespace

void sample_endings(const Board& board, Color to_move, int playouts, const Settings& settings,
                    const std::function<void(const Grid<std::int8_t>&)>& see) {
    const Position position{board, to_move};
    const Factory factory{settings};
    const auto simulator = factory.make_simulator(board.size(), settings.seed);
    simulator->set_root(position);

    const std::vector<Point> points = board.size().points();
    Grid<std::int8_t> ending{board.size()};
    const int batch_size = simulator->batch_size();
    std::vector<Playout> batch;
    for (; playouts > 0; playouts -= batch_size) {
        batch.resize(std::min(playouts, batch_size));
        for (Playout& playout : batch) playout.wants_owners = true;
        play_from_root(*simulator, batch);
        for (const Playout& playout : batch) {
            for (const Point point : points) {
                ending[point] = playout.owners[position.layout.cell(point)];
            }
            see(ending);
        }
    }
}

bool ChainEstimate::is_secure() const {
    return is_pass_alive || (survival >= kSecureSurvival && !is_in_standoff);
}

LifeEstimates::LifeEstimates(const Board& board, Suicide suicide, int playouts, Settings settings)
    : chain_index_{board.size(), kNoChain},
      ownership_{board.size()},
      neutrality_{board.size()},
      at_stake_{board.size()} {
    for (Chain& chain : board.chains()) {
        for (const Point stone : chain.stones) {
            chain_index_[stone] = static_cast<int>(chains_.size());
        }
        chains_.push_back({.chain = std::move(chain)});
    }
    settings.seed = 1;
    settings.policy = Policy::Learned;
    const Board without_ko{board.grid()};
    play_out(without_ko, playouts, with_own_network(settings));
    if (evaluation_for(settings, size()) != Evaluation::Playouts) {
        ask_network(without_ko, playouts / kPlayoutsPerEvaluation, settings);
    }
    apply_benson(board, Color::Black, suicide);
    apply_benson(board, Color::White, suicide);

    for (ChainEstimate& estimate : chains_) {
        const Chain& chain = estimate.chain;
        estimate.survival = sign_for(chain.color) * mean_over(chain.stones, ownership_);
        estimate.is_dead = estimate.survival < kDeadSurvival;
        estimate.is_in_standoff =
            std::ranges::any_of(chain.liberties, [&](Point point) { return stays_shared(point); });
    }
}

void LifeEstimates::play_out(const Board& board, int playouts, const Settings& settings) {
    const std::vector<Point> points = size().points();
    const int each = std::max(playouts / 2, 1);
    Grid<float> first_move_gain{size()};
    for (const Color first : {Color::Black, Color::White}) {
        sample_endings(board, first, each, settings, [&](const Grid<std::int8_t>& ending) {
            for (const Point point : points) {
                ownership_[point] += static_cast<float>(ending[point]);
                first_move_gain[point] += sign_for(first) * static_cast<float>(ending[point]);
                neutrality_[point] += ending[point] == 0 ? 1.F : 0.F;
            }
        });
    }
    for (const Point point : points) {
        ownership_[point] /= static_cast<float>(2 * each);
        neutrality_[point] /= static_cast<float>(2 * each);
        const float variance = 1 - ownership_[point] * ownership_[point];
        const float error = std::sqrt(2 * variance / static_cast<float>(each));
        at_stake_[point] =
            first_move_gain[point] / static_cast<float>(each) > kWorthAMove + 3 * error;
    }
}

void LifeEstimates::ask_network(const Board& board, int samples, const Settings& settings) {
    const Factory factory{settings};
    const Evaluation kind = evaluation_for(settings, size());
    const auto evaluator = make_evaluator(factory, kind, size(), settings.seed);
    const float say = kind == Evaluation::KataGo ? kKataGoShare : kNetworkShare;
    const std::vector<Point> points = size().points();
    for (const Point point : points) ownership_[point] *= 1 - say;

    const int each = kind == Evaluation::KataGo ? 1 : std::max(samples / 2, 1);
    const float share = say / static_cast<float>(2 * each);
    Leaf leaf;
    leaf.wants_value = true;
    leaf.wants_ownership = true;
    for (const Color first : {Color::Black, Color::White}) {
        const Root root{Game{board, first}};
        evaluator->set_root(root);
        for (int i = 0; i < each; ++i) {
            evaluate_to_the_end(*evaluator, {&leaf, 1});
            for (const Point point : points) {
                ownership_[point] += share * leaf.ownership[root.position().layout.cell(point)];
            }
        }
    }
}

void LifeEstimates::apply_benson(const Board& board, Color color, Suicide suicide) {
    const PassAlive proven = pass_alive(board, color, suicide);
    for (const auto* points : {&proven.stones, &proven.territory}) {
        for (const Point point : *points) {
            ownership_[point] = sign_for(color);
            neutrality_[point] = 0;
            at_stake_[point] = false;
            if (ChainEstimate* estimate = at(point)) {
                estimate->is_proven = true;
                estimate->is_pass_alive = estimate->chain.color == color;
            }
        }
    }
}

ChainEstimate* LifeEstimates::at(Point point) {
    return chain_index_[point] == kNoChain ? nullptr : &chains_[chain_index_[point]];
}

const ChainEstimate* LifeEstimates::at(Point point) const {
    return chain_index_[point] == kNoChain ? nullptr : &chains_[chain_index_[point]];
}

std::vector<const ChainEstimate*> LifeEstimates::around(std::span<const Point> points) const {
    std::vector<const ChainEstimate*> found;
    for (const Point point : points) {
        for (const Point neighbor : size().neighbors(point)) {
            const ChainEstimate* estimate = at(neighbor);
            if (estimate != nullptr && std::ranges::count(found, estimate) == 0) {
                found.push_back(estimate);
            }
        }
    }
    return found;
}

bool LifeEstimates::stays_shared(Point point) const { return neutrality_[point] >= kOftenShared; }

Grid<std::optional<Color>> LifeEstimates::living_stones() const {
    Grid<std::optional<Color>> living{size()};
    for (const ChainEstimate& estimate : chains_) {
        if (estimate.is_dead) continue;
        for (const Point stone : estimate.chain.stones) living[stone] = estimate.chain.color;
    }
    return living;
}

}  // namespace hayago::playout
