#include <algorithm>
#include <cmath>

#include "playout/kernel/kernel.hpp"
#include "playout/rollout/policy_table.hpp"
#include "playout/rollout/shape_classes.hpp"
#include "train/patterns/descent.hpp"

namespace hayago::train {
namespace {

constexpr float kPolicyRate = 0.2F;
/// The policy has few weights: more positions than this teach it nothing new.
constexpr double kEnoughPositions = 5e6;

/// The learned policy's distribution, in parameters that can be fitted.
///
/// A rare shape learns little by itself, so each weight is a sum of the shape's own parameter and
/// of coarser ones that it shares. They are added up for good when training ends.
class PolicyStudent {
public:
    explicit PolicyStudent(const PolicyWeights& weights)
        : shapes_(parameters_from(weights.shapes)),
          answers_(parameters_from(weights.answers)),
          tactics_(parameters_from(weights.tactics)),
          self_ataris_(parameters_from(weights.self_ataris)),
          calm_shapes_(shapes_.size() + 1),
          calm_answers_(8 * calm_shapes_.size()) {
        for (int id = 0; id < classes_.count(); ++id) relatives_.push_back(relatives_of(id));
    }

    /// Works out the chance of each option. Returns that of `played`, which may be zero.
    float weigh(const PolicyOptions& options, Color mover, Cell played) {
        spots_.clear();
        extras_.clear();
        for (const PolicyOptions::Spot& option : options.spots) {
            if (option.self_atari == SelfAtari::Ruinous) {
                spot_at_[option.cell] = -1;
                continue;
            }
            const ShapeClasses::Class& shape = classes_.of(mover, option.shape);
            Parameter& self_atari = self_ataris_[static_cast<int>(option.self_atari)];
            const float weight = std::exp(sum(shape_terms(shape.id)) + self_atari.value);
            spot_at_[option.cell] = static_cast<int>(spots_.size());
            spots_.push_back({option.cell, shape.id, &self_atari, weight, weight});
            if (option.last_move_direction < 0) continue;
            add_extra(option.cell,
                      answer_terms(shape.id, shape.directions[option.last_move_direction]));
        }
        for (const auto& [cell, tactic] : options.replies) {
            add_extra(cell, {&tactics_[tactic.index]});
        }

        total_ = 0;
        played_weight_ = 0;
        for (const Spot& spot : spots_) {
            total_ += spot.total;
            if (spot.cell == played) played_weight_ = spot.total;
        }
        return played_weight_ > 0 ? played_weight_ / total_ : 0;
    }

    /// After `weigh`: how many moves are at least as likely as the one played, itself included.
    [[nodiscard]] int rank_of_played() const {
        return static_cast<int>(std::ranges::count_if(
            spots_, [&](const Spot& spot) { return spot.total >= played_weight_; }));
    }

    /// After `weigh`, if `played` had a chance.
    void learn(Cell played, float rate) {
        const auto gradient = [&](Cell cell, float weight) {
            return weight / total_ - (cell == played ? weight / played_weight_ : 0);
        };
        for (const Spot& spot : spots_) {
            const float slope = gradient(spot.cell, spot.total);
            descend(shape_terms(spot.shape), slope, rate);
            if (spot.self_atari == self_ataris_.data()) continue;
            spot.self_atari->descend(slope, rate);
            spot.self_atari->value = std::min(spot.self_atari->value, 0.F);  // It is a chance.
        }
        for (const Extra& extra : extras_) {
            descend(extra.terms, gradient(extra.cell, extra.weight), rate);
        }
    }

    [[nodiscard]] PolicyWeights weights() {
        PolicyWeights result;
        for (int id = 0; id < classes_.count(); ++id) {
            result.shapes[id] = LogWeight::of(sum(shape_terms(id)));
            for (int i = 0; i < 8; ++i) {
                result.answers[8 * id + i] = LogWeight::of(sum(answer_terms(id, i)));
            }
        }
        const auto rounded = [](const Parameter& each) { return LogWeight::of(each.value); };
        std::ranges::transform(tactics_, result.tactics.begin(), rounded);
        std::ranges::transform(self_ataris_, result.self_ataris.begin(), rounded);
        return result;
    }

private:
    using Terms = std::array<Parameter*, 3>;

    /// The coarser views of a shape.
    struct Relatives {
        ShapeClasses::Class calm;  ///< The same stones, none of them in atari.
        int ataris = 0;            ///< One bit for the mover's, one for the opponent's.
    };
    struct Spot {
        Cell cell;
        int shape;
        Parameter* self_atari;
        float weight;
        float total;  ///< With its extras.
    };
    struct Extra {
        Cell cell;
        Terms terms;
        float weight;
    };

    static std::vector<Parameter> parameters_from(const std::vector<LogWeight>& weights) {
        std::vector<Parameter> parameters(weights.size());
        for (std::size_t i = 0; i < weights.size(); ++i) parameters[i].value = weights[i].value();
        return parameters;
    }
    static float sum(const Terms& terms) {
        float total = 0;
        for (const Parameter* term : terms) total += term != nullptr ? term->value : 0;
        return total;
    }
    static void descend(const Terms& terms, float gradient, float rate) {
        for (Parameter* term : terms) {
            if (term != nullptr) term->descend(gradient, rate);
        }
    }

    [[nodiscard]] Relatives relatives_of(int id) const {
        Relatives relatives;
        std::array<Neighbor, 8> around = classes_.example(id).neighbors();
        for (Neighbor& neighbor : around) {
            if (neighbor != Neighbor::BlackInAtari && neighbor != Neighbor::WhiteInAtari) continue;
            relatives.ataris |= neighbor == Neighbor::BlackInAtari ? 1 : 2;
            neighbor = static_cast<Neighbor>(static_cast<int>(neighbor) - ShapeCode::kAtari);
        }
        relatives.calm = classes_.of(Color::Black, ShapeCode::of(around));
        return relatives;
    }

    Terms shape_terms(int id) {
        const Relatives& kin = relatives_[id];
        return {&shapes_[id], &calm_shapes_[kin.calm.id + 1],
                kin.ataris != 0 ? &ataris_[kin.ataris] : nullptr};
    }
    Terms answer_terms(int id, int direction) {
        const Relatives& kin = relatives_[id];
        return {&answers_[8 * id + direction],
                &calm_answers_[8 * (kin.calm.id + 1) + kin.calm.directions[direction]],
                &closeness_[2 * kin.ataris + int{is_diagonal(direction)}]};
    }

    void add_extra(Cell cell, const Terms& terms) {
        if (spot_at_[cell] < 0) return;
        Spot& spot = spots_[spot_at_[cell]];
        extras_.push_back({cell, terms, spot.weight * std::exp(sum(terms))});
        spot.total += extras_.back().weight;
    }

    const ShapeClasses& classes_ = ShapeClasses::all();
    std::vector<Relatives> relatives_;
    std::vector<Parameter> shapes_;
    std::vector<Parameter> answers_;
    std::vector<Parameter> tactics_;
    std::vector<Parameter> self_ataris_;
    std::vector<Parameter> calm_shapes_;  ///< The first is for shapes whose calm form is illegal.
    std::vector<Parameter> calm_answers_;
    std::array<Parameter, 4> ataris_;
    std::array<Parameter, 8> closeness_;

    // The position last weighed.
    std::vector<Spot> spots_;
    std::vector<Extra> extras_;
    CellMap<int> spot_at_;
    float total_ = 0;
    float played_weight_ = 0;
};

/// Calls `see(options, mover, move)` for each stone played in a game for which `wanted()` holds.
template <class Wanted, class See>
void observe(const TrainingGame& game, Wanted wanted, See see) {
    static const PolicyTable kAnyTable{PolicyWeights{}, Tuning{}};  // It only tells what is legal.
    const auto observer = kernel(best_kernel()).policy_observer(game.start.size, kAnyTable);
    PolicyOptions options;
    Color mover = game.start.to_move;
    follow(game, *observer, [&](Cell move) {
        if (!move.is_none() && wanted()) {
            observer->list_options(options);
            see(options, mover, move);
        }
        mover = opponent(mover);
    });
}

}  // namespace

PolicyWeights fit_policy(const Corpus& corpus, const TrainingOptions& options) {
    PolicyStudent student{PolicyWeights{}};
    Random random{options.seed};
    const double share = kEnoughPositions / static_cast<double>(corpus.move_count());
    for_each_game(corpus, "playouts", 1, random, options,
                  [&](const TrainingGame& game, float done) {
                      observe(
                          game, [&] { return random.fraction() < share; },
                          [&](const PolicyOptions& choices, Color mover, Cell move) {
                              if (student.weigh(choices, mover, move) == 0) return;
                              student.learn(move, kPolicyRate * (1 - done / 2));
                          });
                  });
    return student.weights();
}

Accuracy measure_policy(const PolicyWeights& weights, const Corpus& corpus) {
    PolicyStudent student{weights};
    Accuracy accuracy;
    for (const TrainingGame& game : corpus.games) {
        observe(
            game, [] { return true; },
            [&](const PolicyOptions& choices, Color mover, Cell move) {
                const float chance = student.weigh(choices, mover, move);
                accuracy.add(chance > 0 ? student.rank_of_played() : kMaxPoints, chance);
            });
    }
    return accuracy;
}

}  // namespace hayago::train
