#include "playout/rave/expander.hpp"

#include <algorithm>
#include <cmath>

namespace hayago::playout::rave {
namespace {

// The weight of a move's starting win rate. A pass gets no RAVE updates to correct it.
constexpr float kStartingRave = 12;
constexpr float kStartingPassRave = 2;

/// Leaves out the moves of the nodes from `first` up to the one that ends in `link`.
std::span<RatedMove> without_moves_of(const Node* first, const std::atomic<Node*>& link,
                                      std::span<RatedMove> moves) {
    CellMap<bool> is_taken;
    for (const Node* node = first;; node = node->more.load(std::memory_order_acquire)) {
        for (int slot = 0; slot < node->count; ++slot) is_taken[Cell{node->cells[slot]}] = true;
        if (&node->more == &link) break;
    }
    const auto taken =
        std::ranges::remove_if(moves, [&](RatedMove move) { return is_taken[move.cell]; });
    return moves.first(moves.size() - taken.size());
}

}  // namespace

void Expander::start(const Subject& subject) {
    subject_ = &subject;
    board_->set_root(subject.root().position());
}

void Expander::return_supply() {
    for (Node* node : supply_) pool_.discard(node);
    supply_.clear();
}

bool Expander::has_room() {
    if (supply_.empty()) pool_.refill(supply_);
    return !supply_.empty();
}

Node* Expander::expand(std::atomic<Node*>& link, Leaf& leaf, Node* first, double win_rate) {
    if (first != nullptr) leaf.priors = without_moves_of(first, link, leaf.priors);
    Node* node = supply_.back();
    go_to(leaf.line);
    fill(*node, leaf.priors, win_rate);
    // Even a side that is forbidden everything can pass.
    if (first == nullptr) node->count = std::max(node->count, 1);

    Node* rival = nullptr;
    if (!link.compare_exchange_strong(rival, node, std::memory_order_acq_rel)) return rival;
    supply_.pop_back();
    return node;
}

void Expander::go_to(std::span<const Cell> line) {
    board_->return_to_root();
    line_keys_.clear();
    for (const Cell cell : line) {
        board_->play(cell);
        const Color to_move = subject_->root().mover_at(line_keys_.size() + 1);
        line_keys_.push_back(subject_->repetition_key(board_->hash(), to_move));
    }
}

bool Expander::is_allowed(Cell cell) const {
    const std::size_t ply = line_keys_.size();
    if (subject_->is_restricted(ply, cell)) return false;
    if (cell.is_none()) return true;
    const std::uint64_t key =
        subject_->repetition_key(board_->hash_after(cell), subject_->root().mover_at(ply + 1));
    return !subject_->has_occurred(key) && std::ranges::find(line_keys_, key) == line_keys_.end();
}

void Expander::fill(Node& node, std::span<RatedMove> moves, double win_rate) const {
    std::array<RatedMove, Node::kMoves> chosen{};
    auto next = moves.begin();
    auto sorted_end = moves.begin();
    for (node.count = 0; next != moves.end() && node.count < Node::kMoves; ++next) {
        if (next == sorted_end) {  // Sort no more than will be needed if all are allowed.
            sorted_end += std::min<std::ptrdiff_t>(Node::kMoves - node.count, moves.end() - next);
            std::nth_element(next, sorted_end, moves.end());
            std::sort(next, sorted_end);
        }
        if (is_allowed(next->cell)) chosen[node.count++] = *next;
    }
    node.is_last = next == moves.end();

    std::array<float, Node::kMoves> rave{};
    for (int slot = 0; slot < Node::kMoves; ++slot) {
        node.cells[slot] = static_cast<std::int16_t>(chosen[slot].cell.index());
        node.prior_roots[slot] = std::sqrt(chosen[slot].probability);
        rave[slot] = chosen[slot].cell.is_none() ? kStartingPassRave : kStartingRave;
    }
    node.rave_weights.store<Sharing::Alone>(rave);
    rave.fill(static_cast<float>(win_rate));
    node.rave_rates.store<Sharing::Alone>(rave);
    node.visits = {};
    node.wins = {};
    node.scores = {};
}

}  // namespace hayago::playout::rave
