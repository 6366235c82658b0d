// A review as SGF. All that it adds is ASCII, which suits a record in any encoding.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include <hayago/review.hpp>

#include "engine/board/ascii.hpp"
#include "engine/sgf/text.hpp"
#include "playout/review/ledger.hpp"
#include "playout/review/stored.hpp"

namespace hayago {
namespace {

using sgf::Node;
using sgf::Tree;

constexpr std::size_t kLongestVariation = 8;

std::string rounded(double value, double per_unit) {
    return ascii::decimal(std::round(value * per_unit) / per_unit + 0.0);
}

/// We read past a bracket that lacks its escape, but the editor that opens the review may not.
void escape_stray_brackets(Node& node, std::string_view charset) {
    for (sgf::Property& property : node.properties) {
        for (std::string& value : property.values) {
            // In some encodings it may be half of a character.
            if (!ascii::mentions(value, "]") || sgf::to_utf8(value, charset) != value) continue;
            std::string mended;
            bool is_escaped = false;
            for (const char c : value) {
                if (c == ']' && !is_escaped) mended += '\\';
                mended += c;
                is_escaped = c == '\\' && !is_escaped;
            }
            value = std::move(mended);
        }
    }
}

/// Sabaki's graph: Black's win rate in per cent, and Black's lead.
void add_standing(Node& node, const Standing& standing) {
    ledger::add_property(node, "SBKV", rounded(100 * standing.win_rate, 100));
    ledger::add_property(node, "SBKS", rounded(standing.score_lead, 100));
}

/// SGF allows a move one such mark, and a person's comes first.
void add_mark(Node& node, Grade grade) {
    for (const std::string_view mark : {"BM", "DO", "IT", "TE"}) {
        if (node.find(mark) != nullptr) return;
    }
    if (grade == Grade::Doubtful) return ledger::add_property(node, "DO", "");
    ledger::add_property(node, "BM", grade == Grade::Blunder ? "2" : "1");
}

std::string remark_on(const ReviewedMove& move) {
    const auto name = [](const Move& each) {
        return each.point ? to_string(*each.point) : "Passing";
    };
    const auto [win_rate, lead] = move.after;
    return name(move.move) + " loses " + rounded(move.points_lost, 10) + " points (" +
           std::string{to_string(move.grade())} + "). " + name(move.best()) + " was better. Now " +
           (lead >= 0 ? "B+" : "W+") + rounded(std::abs(lead), 10) + ", and Black wins " +
           rounded(100 * win_rate, 1) + "%.";
}

std::string remark_on(const Review& review, Color color) {
    std::string remark = color == Color::Black ? "Black's" : "White's";
    std::vector<ReviewedMove> worst = review.worst_moves(color);
    if (worst.empty()) {
        return remark + " moves are all sound" + (review.is_complete ? "." : " as far as it came.");
    }
    worst.resize(std::min<std::size_t>(worst.size(), 5));
    remark += " worst moves, with points lost:";
    for (const ReviewedMove& move : worst) {
        remark.append(" ").append(std::to_string(move.number));
        remark.append(" (").append(rounded(move.points_lost, 10)).append("),");
    }
    remark.back() = '.';
    return remark;
}

void add_variation(Tree& tree, Tree::Id fork, const ReviewedMove& move, Size size) {
    const std::size_t length = std::min(move.best_line.size(), kLongestVariation);
    for (std::size_t i = 0; i < length; ++i) {
        fork = ledger::add_move(tree, fork, sgf::node_of(move.best_line[i], size), i > 0);
        if (i > 0) continue;
        ledger::add_remark(tree[fork],
                           rounded(move.points_lost, 10) + " points better than the game.");
    }
}

/// A variation starts from the node before, so that must hold the position before the move.
bool can_branch_before(const Node& node) {
    return std::ranges::count_if(node.properties, [](const sgf::Property& property) {
               constexpr std::array kChanges{"B", "W", "AB", "AW", "AE"};
               return std::ranges::count(kChanges, property.name) > 0;
           }) == 1;
}

}  // namespace

void remove_review(Tree& tree) { ledger::remove(tree); }

void annotate(Tree& tree, const Review& review) {
    const sgf::Record record = sgf::main_record(tree);
    const std::vector<Move>& moves = record.moves;
    for (const ReviewedMove& move : review.moves) {
        if (move.number - 1 < moves.size() && moves[move.number - 1] == move.move) continue;
        throw std::invalid_argument{"the review is of another game"};
    }
    if (const std::optional<Review> stored =
            review.is_complete ? std::nullopt : stored_review(tree)) {
        if (stored->is_complete || stored->moves.size() > review.moves.size()) return;
    }
    remove_review(tree);
    const std::string charset{tree.charset()};
    for (const Tree::Id id : tree.nodes()) escape_stray_brackets(tree[id], charset);

    Review whole = review;
    if (review.terms == Terms{} && review.terms.assumed.empty()) {
        whole.terms = sgf::terms_of(record);
    }
    store_figures(tree, whole);
    if (!whole.terms.assumed.empty()) {
        ledger::add_remark(tree[Tree::kRoot],
                           to_string(whole.terms) + ". " + assumptions(whole.terms));
    }
    if (!review.is_complete) ledger::add_remark(tree[Tree::kRoot], std::string{ledger::kStopped});
    if (review.moves.empty()) return;
    ledger::add_remark(tree[Tree::kRoot], remark_on(review, Color::Black));
    ledger::add_remark(tree[Tree::kRoot], remark_on(review, Color::White));

    const std::vector<Tree::Id> nodes = sgf::move_nodes(tree);
    add_standing(tree[tree.parent(nodes.front()).value_or(Tree::kRoot)], review.start);
    for (const ReviewedMove& move : review.moves) {
        const Tree::Id id = nodes[move.number - 1];
        add_standing(tree[id], move.after);
        if (move.grade() == Grade::Sound) continue;
        add_mark(tree[id], move.grade());
        ledger::add_remark(tree[id], remark_on(move));
        const std::optional<Tree::Id> fork = tree.parent(id);
        if (fork && can_branch_before(tree[id])) add_variation(tree, *fork, move, review.size);
    }
}

}  // namespace hayago
