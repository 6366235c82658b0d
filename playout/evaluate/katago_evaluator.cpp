#include <algorithm>
#include <vector>

#include "playout/core/random.hpp"
#include "playout/evaluate/evaluator.hpp"
#include "playout/evaluate/softmax.hpp"
#include "playout/katago/pass.hpp"

namespace hayago::playout {
namespace {

class KataGoEvaluator final : public Evaluator {
public:
    KataGoEvaluator(const Factory& factory, const katago::Model& model, Size size,
                    std::uint64_t seed)
        : tuning_{factory.tuning()},
          seed_{seed},
          reader_{model},
          pass_{model, tensor_kernel(factory.settings().kernel).machine(size.width, size.height),
                size} {}

    /// One position has rows enough to keep the vector units busy.
    [[nodiscard]] int batch_size() const override { return 1; }
    /// It plays none, but KataGo calls each evaluation one.
    [[nodiscard]] int playouts_per_leaf() const override { return 1; }
    [[nodiscard]] bool is_unfinished() const override { return is_unfinished_; }

    void set_root(const Root& root) override {
        root_ = &root;
        reader_.set_root(root.game(), root.mover_at(0));
        is_unfinished_ = false;
    }

    void evaluate(std::span<Leaf> leaves) override {
        if (priors_.size() < leaves.size()) priors_.resize(leaves.size());
        for (current_ = is_unfinished_ ? current_ : 0; current_ < leaves.size(); ++current_) {
            Leaf& leaf = leaves[current_];
            if (!leaf.wants_anything()) continue;
            if (!is_unfinished_) start(leaf, priors_[current_]);
            is_unfinished_ = !pass_.advance();
            if (is_unfinished_) return;
            take_value(leaf);
            take_priors(leaf);
        }
    }

private:
    void start(Leaf& leaf, std::vector<RatedMove>& priors) {
        const float sign = sign_for(root_->mover_at(leaf.line.size()));
        const katago::Features features =
            reader_.read(leaf.line, {.komi = root_->count_after(leaf.line).bonus,
                                     .advantage = sign * root_->players().black_advantage});
        // The same position gets the same symmetry, so that the cache has it.
        pass_.start(features, static_cast<int>(mixed(seed_, features.key()) % kSymmetries),
                    root_->players().profile);

        const float even = 1.F / static_cast<float>(features.moves.count() + 1);
        priors.assign(1, {Cell::none(), even});
        features.moves.for_each([&](Cell cell) {
            priors.push_back({root_->position().layout.cell(katago::kLayout.point(cell)), even});
        });
        leaf.priors = priors;
    }

    void take_value(Leaf& leaf) const {
        const katago::Outputs& outputs = pass_.outputs();
        const float sign = sign_for(root_->mover_at(leaf.line.size()));
        leaf.win_rate = std::clamp((1 + sign * (outputs.win - outputs.loss)) / 2, 0.F, 1.F);
        leaf.score = sign * outputs.lead - static_cast<float>(root_->virtual_lead(0));
        leaf.win_rate_error = outputs.result_error / 2;
        leaf.score_deviation = outputs.score_deviation;
        const Position& position = root_->position();
        for (const Point point : position.size.points()) {
            leaf.ownership[position.layout.cell(point)] =
                sign * outputs.ownership[pass_.index_of(point)];
        }
    }

    void take_priors(Leaf& leaf) const {
        const auto& logits = pass_.outputs().moves;
        const float optimism = leaf.line.empty() ? tuning_.root_optimism : tuning_.optimism;
        for (auto& [cell, logit] : leaf.priors) {
            logit = (cell.is_none() ? logits.back()
                                    : logits[pass_.index_of(root_->position().layout.point(cell))])
                        .blend(optimism);
        }
        softmax(leaf.priors, tuning_.policy_power);
    }

    const Tuning& tuning_;
    std::uint64_t seed_;
    const Root* root_ = nullptr;
    katago::FeatureReader reader_;
    katago::Pass pass_;
    std::size_t current_ = 0;  ///< The leaf in hand.
    bool is_unfinished_ = false;
    std::vector<std::vector<RatedMove>> priors_;
};

}  // namespace

std::unique_ptr<Evaluator> make_katago_evaluator(const Factory& factory, Size size,
                                                 std::uint64_t seed) {
    return std::make_unique<KataGoEvaluator>(factory, *katago_model(factory.settings()), size,
                                             seed);
}

}  // namespace hayago::playout
