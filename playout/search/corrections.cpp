#include "playout/search/corrections.hpp"

#include <algorithm>
#include <cmath>

namespace hayago::playout {

void Corrections::start(const Subject& subject) {
    subject_ = &subject;
    fights_.set_root(subject.root());
    if (subject.task().blend == PriorBlend{}) return;
    if (!board_) {
        patterns_ = std::make_unique<Prior>(factory_.prior());
        board_ = factory_.make_board_reader(size_);
    }
    board_->set_root(subject.root().position());
}

bool Corrections::apply(Leaf& leaf) {
    const Task& task = subject_->task();
    const Root& root = subject_->root();
    urgent_.clear();
    const bool is_read = task.reads_fights && fights_.correct(leaf, urgent_);
    if (leaf.wants_priors) {
        // A network takes it that dead stones come off, so it would never think of such a pass.
        if (root.dead_stones_stay() && !leaf.line.full()) {
            leaf.line.push_back(Cell::none());
            if (root.ends_game(leaf.line)) urgent_.push_back(Cell::none());
            leaf.line.truncate(leaf.line.size() - 1);
        }
        if (!urgent_.empty()) raise_urgent_moves(leaf.priors);
        if (task.blend != PriorBlend{}) blend(leaf);
    }
    if (task.final_count) task.final_count->correct(leaf, root);
    return is_read;
}

void Corrections::raise_urgent_moves(std::span<RatedMove> moves) const {
    const float best = std::ranges::max(moves, {}, &RatedMove::probability).probability;
    float total = 0;
    for (auto& [cell, probability] : moves) {
        if (std::ranges::count(urgent_, cell) > 0) probability = best;
        total += probability;
    }
    for (RatedMove& move : moves) move.probability /= total;
}

// This lets what looks natural count beside what is good. The pass keeps its share.
void Corrections::blend(Leaf& leaf) {
    const auto [network, patterns] = subject_->task().blend;
    board_->go_to(leaf.line);
    CellMap<float> natural;
    for (const auto [cell, probability] : patterns_->rate(*board_)) natural[cell] = probability;
    float before = 0;
    float after = 0;
    for (auto& [cell, probability] : leaf.priors) {
        if (cell.is_none()) continue;
        before += probability;
        after += probability = std::pow(probability, network) * std::pow(natural[cell], patterns);
    }
    for (auto& [cell, probability] : leaf.priors) {
        if (!cell.is_none()) probability *= before / std::max(after, 1e-30F);
    }
}

}  // namespace hayago::playout
