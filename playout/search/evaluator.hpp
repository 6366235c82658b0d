#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "playout/kernel/model.hpp"
#include "playout/search/root.hpp"

namespace hayago::playout {

/// A position that the search asks about, and the answer. Values are Black's.
struct Leaf {
    bool wants_priors = false;
    bool wants_value = false;      ///< The win rate, the score and the playout.
    bool wants_ownership = false;  ///< Only with the value.

    // The answer, with `ownership`. What it points to lasts until the evaluator is called again.

    /// The pass and every move that simple ko allows, suicides aside, in no useful order.
    std::span<RatedMove> priors;
    float win_rate = 0;             ///< On the virtual komi.
    float score = 0;                ///< As Root::score.
    std::span<const Cell> playout;  ///< The line and a way that it went on, if RAVE is to learn.

    // What is large comes last, so that a batch of leaves touches few cache lines.

    FixedList<Cell, Playout::kMaxOpening> line;  ///< The moves from the root.
    CellMap<float> ownership;                    ///< From -1 to 1.

    /// Adds the group tax to the score of a game that has been played out, with its ownership.
    void levy_tax(const Root& root) {
        score += root.tax_points(ownership);
        win_rate = root.result_of(score);
    }
};

/// All that the search knows about Go beyond the rules. It serves one board size, on one thread.
class Evaluator {
public:
    virtual ~Evaluator() = default;
    /// How many leaves it takes at a time to run at full speed.
    [[nodiscard]] virtual int batch_size() const = 0;
    /// A batch wastes time unless it is a multiple of this.
    [[nodiscard]] virtual int batch_unit() const { return 1; }
    [[nodiscard]] virtual int playouts_per_leaf() const = 0;
    /// `root` must stay as it is until the next call.
    virtual void set_root(const Root& root) = 0;
    virtual void evaluate(std::span<Leaf> leaves) = 0;
};

// An evaluator must not outlive the model.
[[nodiscard]] std::unique_ptr<Evaluator> make_playout_evaluator(const Model& model, Size size,
                                                                std::uint64_t seed);
[[nodiscard]] std::unique_ptr<Evaluator> make_network_evaluator(const Model& model, Size size,
                                                                std::uint64_t seed);

[[nodiscard]] inline std::unique_ptr<Evaluator> make_evaluator(const Model& model,
                                                               Evaluation evaluation, Size size,
                                                               std::uint64_t seed) {
    return evaluation == Evaluation::Network ? make_network_evaluator(model, size, seed)
                                             : make_playout_evaluator(model, size, seed);
}

}  // namespace hayago::playout
