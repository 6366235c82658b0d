#include <algorithm>
#include <cmath>
#include <vector>

#include "playout/core/odds.hpp"
#include "playout/core/random.hpp"
#include "playout/evaluate/evaluator.hpp"
#include "playout/evaluate/softmax.hpp"

namespace hayago::playout {
namespace {

/// In logits. One step is now and then a good sacrifice or forcing move, and five never are.
constexpr float kCostOfVainStep = 7;

/// The network corrects what the patterns and a few playouts see.
class NetworkEvaluator final : public Evaluator {
public:
    NetworkEvaluator(const Factory& factory, Size size, std::uint64_t seed)
        : tuning_{factory.tuning()},
          random_{seed},
          reader_{factory.make_input_reader(size, random_.next())},
          inference_{factory.make_inference(size)} {}

    [[nodiscard]] int batch_size() const override { return 1; }
    [[nodiscard]] int playouts_per_leaf() const override {
        return static_cast<int>(tuning_.leaf_playouts);
    }

    void set_root(const Root& root) override {
        root_ = &root;
        reader_->set_root(root.position());
        unseen_ = head_start(root.game()) > 0 || has_uneven_komi(root.game()) ? surplus() : 0;
    }
    [[nodiscard]] int unseen_points() const override { return unseen_; }

    void evaluate(std::span<Leaf> leaves) override {
        if (priors_.size() < leaves.size()) priors_.resize(leaves.size());
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            if (leaves[i].wants_anything()) ask_network(leaves[i], priors_[i]);
        }
    }

private:
    /// Black's lead at the root, beyond that of a close game, to the nearest even number. The
    /// network has learned that the side far ahead gives points away, so it is not shown these.
    int surplus() {
        const Position& position = root_->position();
        const float sign = sign_for(position.to_move);
        const Count count = root_->count_after({});
        const Count fair{-sign * static_cast<float>(kFirstStoneWorth), count.is_territory};
        reader_->set_symmetry(0);
        const float margin = inference_->run(reader_->read({}, fair, 0)).lead - fair.bonus;
        const float lead = sign * (margin + bounded_bonus(count, position.size));
        const float close = std::sqrt(static_cast<float>(position.size.area())) / 2;
        return 2 * static_cast<int>(std::round((lead - std::clamp(lead, -close, close)) / 2));
    }

    /// `tax` is Black's points from the group tax, which the network is told of as it is of komi.
    const NetworkOutputs& run_network(Leaf& leaf, float tax) {
        const float sign = sign_for(root_->mover_at(leaf.line.size()));
        Count count = root_->count_after(leaf.line);
        count.bonus += sign * tax;
        const NetworkInputs& inputs = reader_->read(leaf.line, count, playouts_per_leaf(),
                                                    sign * static_cast<float>(unseen_));
        const NetworkOutputs& outputs = inference_->run(inputs);

        const float area_margin = sign * (outputs.lead - inputs.bonus);
        leaf.score = area_margin + root_->score(leaf.line, 0) + tax;
        leaf.win_rate = sign > 0 ? outputs.win_rate : 1 - outputs.win_rate;
        leaf.playout = {};
        for (const Cell cell : reader_->cells()) {
            leaf.ownership[cell] = sign * outputs.ownership[reader_->index_of(cell)];
        }
        return outputs;
    }

    void ask_network(Leaf& leaf, std::vector<RatedMove>& priors) {
        // Its errors differ from one symmetry to the next, so they partly cancel in a search.
        if (leaf.seed) {
            random_ = Random{*leaf.seed};
            reader_->reseed(random_.next());
        }
        reader_->set_symmetry(random_.below(kSymmetries));
        const NetworkOutputs* outputs = &run_network(leaf, 0);
        // Only its answer shows how many groups there will be.
        const float tax = root_->taxes_groups() ? root_->tax_points(leaf.ownership) : 0;
        if (tax != 0) outputs = &run_network(leaf, tax);
        if (leaf.wants_priors) leaf.priors = rate_moves(*outputs, priors);
    }

    std::span<RatedMove> rate_moves(const NetworkOutputs& outputs,
                                    std::vector<RatedMove>& moves) const {
        moves.assign(reader_->moves().begin(), reader_->moves().end());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            auto& [cell, logit] = moves[i];
            logit = cell.is_none() ? outputs.pass_logit : outputs.logits[reader_->index_of(cell)];
            // The network is told of ladders, but misjudges each position on the way down one.
            logit -= kCostOfVainStep * static_cast<float>(reader_->vain_ladder_steps(i));
        }
        softmax(moves, tuning_.policy_power);
        return moves;
    }

    const Tuning& tuning_;
    const Root* root_ = nullptr;
    int unseen_ = 0;
    Random random_;
    std::unique_ptr<InputReader> reader_;
    std::unique_ptr<Inference> inference_;
    std::vector<std::vector<RatedMove>> priors_;
};

}  // namespace

std::unique_ptr<Evaluator> make_network_evaluator(const Factory& factory, Size size,
                                                  std::uint64_t seed) {
    return std::make_unique<NetworkEvaluator>(factory, size, seed);
}

}  // namespace hayago::playout
