#include <algorithm>
#include <vector>

#include "playout/evaluate/evaluator.hpp"

namespace hayago::playout {
namespace {

/// Priors come from the patterns, and the rest from one playout.
class PlayoutEvaluator final : public Evaluator {
public:
    PlayoutEvaluator(const Factory& factory, Size size, std::uint64_t seed)
        : simulator_{factory.make_simulator(size, seed)},
          board_{factory.make_board_reader(size)},
          prior_{factory.prior(), factory.tuning().prior_power} {}

    [[nodiscard]] int batch_size() const override { return simulator_->batch_size(); }
    [[nodiscard]] int batch_unit() const override { return simulator_->batch_unit(); }
    [[nodiscard]] int playouts_per_leaf() const override { return 1; }

    void set_root(const Root& root) override {
        root_ = &root;
        simulator_->set_root(root.position());
        board_->set_root(root.position());
    }

    void evaluate(std::span<Leaf> leaves) override {
        if (playouts_.size() < leaves.size()) playouts_.resize(leaves.size());
        if (priors_.size() < leaves.size()) priors_.resize(leaves.size());
        std::size_t count = 0;
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            if (leaves[i].wants_priors) rate_moves(leaves[i], priors_[i]);
            if (leaves[i].wants_value) prepare(playouts_[count++], leaves[i]);
        }
        if (count == 0) return;
        simulator_->run(std::span{playouts_}.first(count));
        count = 0;
        for (Leaf& leaf : leaves) {
            if (leaf.wants_value) read_result(playouts_[count++], leaf);
        }
    }

private:
    void rate_moves(Leaf& leaf, std::vector<RatedMove>& priors) {
        board_->go_to(leaf.line);
        prior_.rate(*board_, priors);
        leaf.priors = priors;
    }

    void prepare(Playout& playout, const Leaf& leaf) const {
        playout.start_with(leaf.line);
        playout.already_over = root_->dead_stones_stay() && root_->ends_game(leaf.line);
        playout.wants_owners = leaf.wants_ownership;
    }

    void read_result(const Playout& playout, Leaf& leaf) const {
        leaf.score = static_cast<float>(root_->score(leaf.line, playout.margin));
        leaf.win_rate = root_->result_of(leaf.score);
        // What is played after the game has ended only settles the count, and is no guide to moves.
        leaf.playout = playout.moves;
        if (root_->ends_game(leaf.line)) leaf.playout = leaf.line;
        if (!leaf.wants_ownership) return;
        std::copy_n(playout.owners.begin(), root_->position().layout.cells(),
                    leaf.ownership.begin());
    }

    const Root* root_ = nullptr;
    std::unique_ptr<Simulator> simulator_;
    std::unique_ptr<BoardReader> board_;
    Prior prior_;
    std::vector<Playout> playouts_;
    std::vector<std::vector<RatedMove>> priors_;
};

}  // namespace

std::unique_ptr<Evaluator> make_playout_evaluator(const Factory& factory, Size size,
                                                  std::uint64_t seed) {
    return std::make_unique<PlayoutEvaluator>(factory, size, seed);
}

}  // namespace hayago::playout
