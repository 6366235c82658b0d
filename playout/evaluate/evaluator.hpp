#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "playout/evaluate/root.hpp"
#include "playout/kernel/factory.hpp"

namespace hayago::playout {

/// A position that is asked about, and the answer. Values are Black's.
struct Leaf {
    bool wants_priors = false;
    bool wants_value = false;      ///< The win rate, the score and the playout.
    bool wants_ownership = false;  ///< Only with the value.
    /// For the network's symmetry and playouts. Without one, it never gives the same answer twice.
    std::optional<std::uint64_t> seed;

    // The answer, with `ownership`. What it points to lasts until the evaluator is called again.

    /// The pass and every move that simple ko allows, suicides aside, in no useful order.
    std::span<RatedMove> priors;
    float win_rate = 0;        ///< On the virtual komi.
    float score = 0;           ///< As Root::score.
    float win_rate_error = 0;  ///< These two are standard deviations, if it can tell them.
    float score_deviation = 0;
    std::span<const Cell> playout;  ///< The line and a way that it went on, if RAVE is to learn.

    // What is large comes last, so that a batch of leaves touches few cache lines.

    Line line;
    CellMap<float> ownership;  ///< From -1 to 1.

    [[nodiscard]] bool wants_anything() const { return wants_priors || wants_value; }

    /// Adds the group tax to the score of a game that has been played out, with its ownership.
    void levy_tax(const Root& root) {
        score += root.tax_points(ownership);
        win_rate = root.result_of(score);
    }
};

/// All that a search knows about Go beyond the rules. Weights and the cache are the process's, and
/// this is one thread's scratch memory for them, on one board size.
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
    /// Black's points that it keeps from the network at this root, which its answers depend on.
    [[nodiscard]] virtual int unseen_points() const { return 0; }
    /// Passes over those that want nothing.
    virtual void evaluate(std::span<Leaf> leaves) = 0;
    /// A slow evaluator returns from `evaluate` every few milliseconds, with only even priors so
    /// far. While this says so, it takes the same leaves again, or drops them at a new root.
    [[nodiscard]] virtual bool is_unfinished() const { return false; }
};

/// Called once for each thread.
using EvaluatorSource = std::function<std::unique_ptr<Evaluator>()>;

// An evaluator must not outlive the factory.
[[nodiscard]] std::unique_ptr<Evaluator> make_playout_evaluator(const Factory& factory, Size size,
                                                                std::uint64_t seed);
[[nodiscard]] std::unique_ptr<Evaluator> make_network_evaluator(const Factory& factory, Size size,
                                                                std::uint64_t seed);
/// The settings must name one of KataGo's networks. It has that network's own cache before it.
[[nodiscard]] std::unique_ptr<Evaluator> make_katago_evaluator(const Factory& factory, Size size,
                                                               std::uint64_t seed);

[[nodiscard]] inline std::unique_ptr<Evaluator> make_evaluator(const Factory& factory,
                                                               Evaluation evaluation, Size size,
                                                               std::uint64_t seed) {
    if (evaluation == Evaluation::KataGo) return make_katago_evaluator(factory, size, seed);
    return evaluation == Evaluation::Network ? make_network_evaluator(factory, size, seed)
                                             : make_playout_evaluator(factory, size, seed);
}

/// For a caller that can wait.
inline void evaluate_to_the_end(Evaluator& evaluator, std::span<Leaf> leaves) {
    do {
        evaluator.evaluate(leaves);
    } while (evaluator.is_unfinished());
}

}  // namespace hayago::playout
