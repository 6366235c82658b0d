// What the main line of a tree means in Go.

#include <algorithm>
#include <cmath>

#include <hayago/sgf_tree.hpp>

#include "engine/board/ascii.hpp"
#include "engine/sgf/record_builder.hpp"
#include "engine/sgf/text.hpp"
#include "engine/sgf/values.hpp"

namespace hayago::sgf {
namespace {

/// Only what has changed is written, so that a record keeps its own spelling.
void update_game_info(Tree& tree, const Record& record, const Game& game) {
    Node& root = tree[Tree::kRoot];
    const bool has_unknown_rules = !record.rules && !tree.text(Tree::kRoot, "RU").empty();
    if (game.rules() != record.rules.value_or(Rules{}) && !has_unknown_rules) {
        root.set("RU", {spell_rules(game.rules())});
    }
    if (game.komi() != record.komi.value_or(game.rules().default_komi())) {
        root.set("KM", {ascii::decimal(game.komi())});
    }
}

/// Such a unit may hide a half point, as "6目半" does in Shift-JIS.
bool is_komi_in_doubt(const Tree& tree, const Record& record) {
    const Property* written = tree[Tree::kRoot].find("KM");
    return written != nullptr && tree.text(Tree::kRoot, "CA").empty() &&
           !std::ranges::all_of(written->values, is_utf8) && record.komi &&
           *record.komi == std::floor(*record.komi);
}

}  // namespace

Record main_record(const Tree& tree, const Warn& warn) {
    RecordBuilder builder{[](std::size_t moves, const std::string& what) {
        return Error{
            (moves == 0 ? "before the first move" : "after move " + std::to_string(moves)) + ": " +
            what};
    }};
    for (const Tree::Id id : tree.main_line()) {
        for (const auto& [name, values] : tree[id].properties) {
            for (const std::string& value : values) builder.add({name, value, builder.moves()});
        }
    }
    Record record = std::move(builder).finish();
    const std::string rules = tree.text(Tree::kRoot, "RU");
    if (warn && !record.rules && !ascii::trim(rules).empty()) {
        warn("RU[" + excerpt(rules) + "] names no rules that we know");
    }
    if (warn && is_komi_in_doubt(tree, record)) {
        warn("KM is in an encoding that no CA names, and is read as " +
             ascii::decimal(*record.komi));
    }
    return record;
}

Tree tree_of(const Record& record) { return parse_collection(to_string(record)).games.front(); }

Node node_of(const Move& move, Size size) {
    return {{{spell_color(move.color), {move.point ? spell_point(*move.point, size) : ""}}}};
}

std::vector<Tree::Id> move_nodes(const Tree& tree) {
    std::vector<Tree::Id> nodes;
    for (const Tree::Id id : tree.main_line()) {
        for (const auto& [name, values] : tree[id].properties) {
            if (name == "B" || name == "W") nodes.insert(nodes.end(), values.size(), id);
        }
    }
    return nodes;
}

bool make_main_line(Tree& tree, std::size_t after_moves, const Game& game) {
    const Record record = main_record(tree);
    if (after_moves > record.moves.size() || record.size != game.size()) return false;
    const auto [old_move, new_move] =
        std::ranges::mismatch(std::span{record.moves}.subspan(after_moves), game.moves());
    const auto shared = after_moves + static_cast<std::size_t>(new_move - game.moves().begin());

    Tree changed = tree;
    if (shared < record.moves.size() || new_move != game.moves().end()) {
        std::optional<Tree::Id> last = changed.main_line().back();
        if (shared < record.moves.size()) last = changed.parent(move_nodes(changed)[shared]);
        if (!last) return false;
        // A game that was only taken back ends in an empty node.
        if (new_move == game.moves().end()) changed.promote(changed.add_child(*last));
        for (auto move = new_move; move != game.moves().end(); ++move) {
            last = changed.add_child(*last, node_of(*move, game.size()));
            changed.promote(*last);
        }
        if (const auto result = game.result()) changed[Tree::kRoot].set("RE", {*result});
    }
    update_game_info(changed, record, game);

    // One node may hold several moves, or a move and set-up stones.
    const Game replayed = replay(main_record(changed), {.on_repair = [](const std::string&) {}});
    if (replayed.board() != game.board()) return false;
    tree = std::move(changed);
    return true;
}

}  // namespace hayago::sgf
