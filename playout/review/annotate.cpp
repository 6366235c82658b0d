// A review as SGF. All that it adds is ASCII, which suits a record in any encoding.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include <hayago/review.hpp>

#include "engine/board/ascii.hpp"
#include "engine/sgf/text.hpp"

namespace hayago {
namespace {

using sgf::Node;
using sgf::Tree;

/// Our own property. Its values name the properties of the node that a review added.
constexpr std::string_view kAdded = "HAYAGO";
/// Our part of a comment is each line that starts with this.
constexpr std::string_view kSignature = "hayago review: ";

constexpr std::size_t kLongestVariation = 8;

std::string rounded(double value, double per_unit) {
    return ascii::decimal(std::round(value * per_unit) / per_unit + 0.0);
}

void add_own(Node& node, std::string_view name, std::string value) {
    node.set(name, {std::move(value)});
    const sgf::Property* const added = node.find(kAdded);
    std::vector<std::string> names = added != nullptr ? added->values : std::vector<std::string>{};
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
    node.set(kAdded, std::move(names));
}

void add_comment(Node& node, const std::string& remark) {
    const sgf::Property* const old = node.find("C");
    std::vector<std::string> values = old != nullptr ? old->values : std::vector<std::string>{};
    values.resize(std::max<std::size_t>(values.size(), 1));
    if (!values.front().empty()) values.front() += "\n\n";
    values.front().append(kSignature).append(remark);
    node.set("C", std::move(values));
}

void remove_comments(Node& node) {
    std::erase_if(node.properties, [](sgf::Property& property) {
        if (property.name != "C" || property.values.empty()) return false;
        std::string& value = property.values.front();
        const bool had_text = !value.empty();
        for (std::size_t start = 0; (start = value.find(kSignature, start)) != std::string::npos;) {
            if (start > 0 && value[start - 1] != '\n' && value[start - 1] != '\r') {
                ++start;
                continue;
            }
            const std::size_t end = std::min(value.find_first_of("\r\n", start), value.size());
            for (const std::string_view gap : {"\r\n\r\n", "\n\n"}) {
                if (!std::string_view{value}.substr(0, start).ends_with(gap)) continue;
                start -= gap.size();
                break;
            }
            value.erase(start, end - start);
        }
        return had_text && value.empty() && property.values.size() == 1;
    });
}

/// We read past a bracket that lacks its escape, but the editor that opens the review may not.
void escape_stray_brackets(Node& node) {
    for (sgf::Property& property : node.properties) {
        for (std::string& value : property.values) {
            if (!sgf::is_utf8(value)) continue;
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
    add_own(node, "SBKV", rounded(100 * standing.win_rate, 100));
    add_own(node, "SBKS", rounded(standing.score_lead, 100));
}

/// SGF allows a move one such mark, and a person's comes first.
void add_mark(Node& node, Grade grade) {
    for (const std::string_view mark : {"BM", "DO", "IT", "TE"}) {
        if (node.find(mark) != nullptr) return;
    }
    if (grade == Grade::Doubtful) return add_own(node, "DO", "");
    add_own(node, "BM", grade == Grade::Blunder ? "2" : "1");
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
    if (worst.empty()) return remark + " moves are all sound.";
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
        Node node = sgf::node_of(move.best_line[i], size);
        node.set(kAdded, {node.properties.front().name});
        if (i == 0) {
            add_comment(node, rounded(move.points_lost, 10) + " points better than the game.");
        }
        fork = tree.add_child(fork, std::move(node));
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

void remove_review(Tree& tree) {
    const std::vector<Tree::Id> nodes = tree.nodes();
    const std::vector<Tree::Id> main_line = tree.main_line();
    // Children first, so that a line of ours goes back to where someone has built on it.
    for (auto id = nodes.rbegin(); id != nodes.rend(); ++id) {
        Node& node = tree[*id];
        remove_comments(node);
        const sgf::Property* const added = node.find(kAdded);
        if (added == nullptr) continue;
        bool is_our_move = false;
        for (const std::string& name : std::vector{added->values}) {
            is_our_move = is_our_move || name == "B" || name == "W";
            if (name == "SBKV" || name == "SBKS" || name == "BM" || name == "DO") node.erase(name);
        }
        node.erase(kAdded);
        // The main line comes first in the order of the file.
        const bool is_played = nodes.rend() - id <= std::ssize(main_line);
        if (is_our_move && !is_played && node.properties.size() == 1 &&
            tree.children(*id).empty()) {
            tree.remove(*id);
        }
    }
}

void annotate(Tree& tree, const Review& review) {
    const std::vector<Move> moves = sgf::main_record(tree).moves;
    for (const ReviewedMove& move : review.moves) {
        if (move.number - 1 < moves.size() && moves[move.number - 1] == move.move) continue;
        throw std::invalid_argument{"the review is of another game"};
    }
    remove_review(tree);
    for (const Tree::Id id : tree.nodes()) escape_stray_brackets(tree[id]);

    if (!review.is_complete) add_comment(tree[Tree::kRoot], "It was stopped before it was done.");
    if (review.moves.empty()) return;
    add_comment(tree[Tree::kRoot], remark_on(review, Color::Black));
    add_comment(tree[Tree::kRoot], remark_on(review, Color::White));

    const std::vector<Tree::Id> nodes = sgf::move_nodes(tree);
    add_standing(tree[tree.parent(nodes.front()).value_or(Tree::kRoot)], review.start);
    for (const ReviewedMove& move : review.moves) {
        const Tree::Id id = nodes[move.number - 1];
        add_standing(tree[id], move.after);
        if (move.grade() == Grade::Sound) continue;
        add_mark(tree[id], move.grade());
        add_comment(tree[id], remark_on(move));
        const std::optional<Tree::Id> fork = tree.parent(id);
        if (fork && can_branch_before(tree[id])) add_variation(tree, *fork, move, review.size);
    }
}

}  // namespace hayago
