#pragma once

#include <functional>
#include <vector>

#include "playout/search/graph.hpp"
#include "tests/playout/search/searches.hpp"

// Games in which a test says what may be played, and what each position seems to be worth.
namespace hayago::playout {

struct Script {
    struct Answer {
        std::vector<Point> stones{};  ///< The legal moves, all as likely as the pass.
        float win_rate = 0.5;         ///< Black's.
        float score = 0;
    };

    std::function<Answer(const Board& board, Color mover, std::size_t ply)> answer{};
    int batch_size = 1;
    std::function<void(std::size_t leaves)> on_batch{};
    int calls_for_batch = 1;  ///< More make it a slow evaluator.
};

class ScriptedEvaluator final : public Evaluator {
public:
    explicit ScriptedEvaluator(const Script& script)
        : script_{script}, priors_(script.batch_size) {}

    [[nodiscard]] int batch_size() const override { return script_.batch_size; }
    [[nodiscard]] int playouts_per_leaf() const override { return 1; }
    [[nodiscard]] bool is_unfinished() const override { return calls_ > 0; }
    void set_root(const Root& root) override {
        root_ = &root;
        calls_ = 0;
    }

    void evaluate(std::span<Leaf> leaves) override {
        calls_ = leaves.empty() ? 0 : (calls_ + 1) % script_.calls_for_batch;
        if (script_.on_batch) script_.on_batch(leaves.size());
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            if (leaves[i].wants_anything()) answer(leaves[i], priors_[i]);
        }
    }

private:
    void answer(Leaf& leaf, std::vector<RatedMove>& priors) const {
        const Layout layout = root_->position().layout;
        Board board = root_->board();
        for (std::size_t ply = 0; ply < leaf.line.size(); ++ply) {
            board.play(move_at(layout, root_->mover_at(ply), leaf.line[ply]));
        }
        const auto [stones, win_rate, score] =
            script_.answer(board, root_->mover_at(leaf.line.size()), leaf.line.size());
        const float prior = 1 / static_cast<float>(stones.size() + 1);
        priors = {{Cell::none(), prior}};
        for (const Point stone : stones) priors.push_back({layout.cell(stone), prior});
        leaf.priors = priors;
        leaf.win_rate = win_rate;
        leaf.score = is_unfinished() ? 100 : score;
        leaf.ownership.fill(0);
    }

    const Script& script_;
    const Root* root_ = nullptr;
    int calls_ = 0;
    std::vector<std::vector<RatedMove>> priors_;
};

/// The script must outlive it. `made` is told of its graph.
inline Search scripted_search(const Script& script, const Settings& settings = {},
                              const Graph** made = nullptr) {
    return {settings, [&script, settings, made](Size size) {
                auto graph = std::make_unique<Graph>(Factory{settings}, size, [&script] {
                    return std::make_unique<ScriptedEvaluator>(script);
                });
                if (made != nullptr) *made = graph.get();
                return graph;
            }};
}

inline Snapshot run_script(Search& search, const Game& game, std::int64_t visits) {
    search.run(game, {.to_move = game.to_move(), .visits = visits, .reads_fights = false},
               [] { return true; });
    return search.snapshot();
}

}  // namespace hayago::playout
