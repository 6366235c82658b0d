#include <algorithm>
#include <cmath>

#include "playout/kernel/kernel.hpp"
#include "playout/prior/features.hpp"
#include "playout/prior/prior.hpp"
#include "train/patterns/collect_shapes.hpp"
#include "train/patterns/descent.hpp"

namespace hayago::train {
namespace {

constexpr float kPriorRate = 0.15F;
/// About this many distant moves stand in for them all in each position.
constexpr float kDistantRivals = 28;
/// The shape_distance from the last move within which every move is a rival.
constexpr int kNearby = 5;
constexpr float kNegligibleGradient = 2e-4F;

/// The prior in parameters that can be fitted: the features, and after them the shapes.
///
/// The move played competes with a sample of the others. Each contender's odds are divided by its
/// chance of being sampled, which leads to the same weights as the full softmax would.
class PriorStudent {
public:
    PriorStudent(ShapeTable table, std::uint64_t seed)
        : table_{std::move(table)}, parameters_(kFirstShape + table_.slots()), random_{seed} {}

    void learn(BoardReader& position, Cell played, float rate) {
        position.read_board(facts_);
        const int winner = sample_contenders(position, played);
        for (const Term term : terms_) scores_[term.move] += parameters_[term.parameter].value;

        const float best = std::ranges::max(scores_);
        float total = 0;
        for (float& score : scores_) total += score = std::exp(score - best);
        for (float& score : scores_) score /= total;
        scores_[winner] -= 1;  // Now they are gradients.
        for (const Term term : terms_) {
            const float gradient = scores_[term.move];
            if (std::abs(gradient) > kNegligibleGradient) {
                parameters_[term.parameter].descend(gradient, rate);
            }
        }
    }

    [[nodiscard]] PriorWeights weights() const {
        PriorWeights result;
        result.shapes = table_;
        for (int i = 0; i < kFirstShape; ++i) {
            result.features[i] = LogWeight::of(parameters_[i].value);
        }
        for (int slot = 0; slot < table_.slots(); ++slot) {
            result.shapes.weight(slot) = LogWeight::of(parameters_[kFirstShape + slot].value);
        }
        return result;
    }

private:
    inline static const int kFirstShape = FeatureReader::count();

    struct Term {
        int move;
        int parameter;
    };

    /// Fills `terms_`, and starts `scores_` at the corrections. Returns the played move's index.
    int sample_contenders(const BoardReader& position, Cell played) {
        const Layout layout = Layout::holding(facts_.size);
        const Cell last = facts_.recent.cells[0];
        const FeatureReader features{facts_};
        const float share =
            std::min(kDistantRivals / static_cast<float>(facts_.legal_moves.size() + 1), 1.F);
        const float correction = -std::log(share);
        points_.clear();
        scores_.clear();
        terms_.clear();
        int winner = 0;
        const auto add = [&](Cell cell, const Features& list, float score) {
            const auto move = static_cast<int>(scores_.size());
            if (cell == played) winner = move;
            for (const int feature : list) terms_.push_back({move, feature});
            scores_.push_back(score);
        };

        for (const Cell cell : facts_.legal_moves) {
            const Point point = layout.point(cell);
            const bool nearby =
                !last.is_none() && shape_distance(point - layout.point(last)) <= kNearby;
            if (!nearby && cell != played && random_.fraction() >= share) continue;
            add(cell, features.read(point, position.read(cell)), nearby ? 0 : correction);
            points_.push_back(point);
        }
        add(Cell::none(), features.read_pass(), 0);
        shapes_.set_position(facts_);
        for (const auto [move, ring, slot] : shapes_.match(points_, table_)) {
            terms_.push_back({move, kFirstShape + slot});
        }
        return winner;
    }

    ShapeTable table_;
    std::vector<Parameter> parameters_;
    Random random_;
    BoardFacts facts_;
    ShapeReader shapes_;
    std::vector<Point> points_;
    std::vector<float> scores_;
    std::vector<Term> terms_;
};

}  // namespace

PriorWeights fit_prior(const Corpus& corpus, const TrainingOptions& options) {
    Random random{options.seed};
    PriorStudent student{collect_shapes(corpus, options), random.next()};
    for_each_game(corpus, "prior", options.epochs, random, options,
                  [&](const TrainingGame& game, float done) {
                      const auto board_reader = kernel(best_kernel()).board_reader(game.start.size);
                      const float rate = kPriorRate * (1 - 0.8F * done);
                      follow(game, *board_reader,
                             [&](Cell move) { student.learn(*board_reader, move, rate); });
                  });
    return student.weights();
}

Accuracy measure_prior(const PriorWeights& weights, const Corpus& corpus) {
    Prior prior{weights};
    Accuracy accuracy;
    for (const TrainingGame& game : corpus.games) {
        const auto board_reader = kernel(best_kernel()).board_reader(game.start.size);
        follow(game, *board_reader, [&](Cell played) {
            const std::span<const RatedMove> moves = prior.rate(*board_reader);
            const float chance = std::ranges::find(moves, played, &RatedMove::cell)->probability;
            const auto rank = std::ranges::count_if(
                moves, [&](RatedMove move) { return move.probability >= chance; });
            accuracy.add(static_cast<int>(rank), chance);
        });
    }
    return accuracy;
}

}  // namespace hayago::train
