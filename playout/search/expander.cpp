#include "playout/search/expander.hpp"

#include <algorithm>
#include <cmath>

namespace hayago::playout {
namespace {

// The weight of a move's starting win rate. A pass gets no RAVE updates to correct it.
constexpr float kStartingRave = 12;
constexpr float kStartingPassRave = 2;

}  // namespace

Expander::Expander(const Model& model, Size size, NodePool& pool)
    : pool_{pool},
      position_{model.make_surveyor(size)},
      prior_{model.prior(), model.settings().tuning.prior_power} {}

void Expander::set_problem(const Problem& problem) {
    problem_ = &problem;
    position_->set_root(problem.root());
}

void Expander::return_supply() {
    for (Node* node : supply_) pool_.discard(node);
    supply_.clear();
}

Node* Expander::expand(std::atomic<Node*>& link, std::span<const Cell> line, int skipped,
                       double win_rate) {
    if (supply_.empty()) pool_.refill(supply_);
    if (supply_.empty()) return nullptr;
    Node* node = supply_.back();
    go_to(line);
    fill(*node, skipped, win_rate);

    Node* rival = nullptr;
    if (!link.compare_exchange_strong(rival, node, std::memory_order_acq_rel)) return rival;
    supply_.pop_back();
    return node;
}

void Expander::go_to(std::span<const Cell> line) {
    position_->return_to_root();
    line_keys_.clear();
    for (const Cell cell : line) {
        position_->play(cell);
        const Color to_move = problem_->mover_at(line_keys_.size() + 1);
        line_keys_.push_back(problem_->repetition_key(position_->hash(), to_move));
    }
}

bool Expander::is_allowed(Cell cell) const {
    const std::size_t ply = line_keys_.size();
    if (problem_->is_restricted(ply, cell)) return false;
    if (cell.is_none()) return true;
    const std::uint64_t key =
        problem_->repetition_key(position_->hash_after(cell), problem_->mover_at(ply + 1));
    return !problem_->has_occurred(key) && std::ranges::find(line_keys_, key) == line_keys_.end();
}

void Expander::fill(Node& node, int skipped, double win_rate) {
    const auto set = [&](int slot, RatedMove move) {
        node.cells[slot] = static_cast<std::int16_t>(move.cell.index());
        node.prior_roots[slot] = std::sqrt(move.probability);
        node.visits.set(slot, 0);
        node.wins.set(slot, 0);
        node.rave_weights.set(slot, move.cell.is_none() ? kStartingPassRave : kStartingRave);
        node.rave_rates.set(slot, static_cast<float>(win_rate));
    };

    const std::span<RatedMove> moves = prior_.rate(*position_);
    auto next = moves.begin();
    auto sorted_end = moves.begin();
    int rank = 0;
    for (; next != moves.end() && rank < skipped + Node::kMoves; ++next) {
        if (next == sorted_end) {  // Sort no more than will be needed if all are allowed.
            sorted_end +=
                std::min<std::ptrdiff_t>(skipped + Node::kMoves - rank, moves.end() - next);
            std::nth_element(next, sorted_end, moves.end());
            std::sort(next, sorted_end);
        }
        if (!is_allowed(next->cell)) continue;
        if (rank >= skipped) set(rank - skipped, *next);
        ++rank;
    }
    node.is_last = next == moves.end();
    node.count = std::max(rank - skipped, 0);
    for (int slot = node.count; slot < Node::kMoves; ++slot) set(slot, {});
    if (rank == 0) node.count = 1;  // Even a side that is forbidden everything can pass.
}

}  // namespace hayago::playout
