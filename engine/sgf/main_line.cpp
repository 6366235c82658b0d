// What the main line of a tree means in Go.

#include <algorithm>

#include <hayago/sgf_tree.hpp>

#include "engine/board/ascii.hpp"
#include "engine/rules/rule_names.hpp"
#include "engine/sgf/record_builder.hpp"
#include "engine/sgf/values.hpp"

namespace hayago::sgf {
namespace {

/// Only what would be read otherwise is written, so that a record keeps its own spelling.
void update_game_info(Tree& tree, const Game& game) {
    Node& root = tree[Tree::kRoot];
    const Record record = main_record(tree);
    const bool has_unknown_rules = !record.rules && !tree.text(Tree::kRoot, "RU").empty();
    if (game.rules() != terms_of(record).rules && !has_unknown_rules) {
        root.set("RU", {spell_rules(game.rules())});
    }
    const auto has_its_komi = [&] { return terms_of(main_record(tree)).komi == game.komi(); };
    if (!has_its_komi()) root.set("KM", {ascii::decimal(game.komi())});
    // In a record of Fox's, that alone does not say that there is no komi.
    if (!has_its_komi() && game.komi() == 0) root.set("HA", {"1"});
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
    const std::string charset{tree.charset().empty() ? builder.charset() : tree.charset()};
    Record record = std::move(builder).finish(charset);
    if (warn) std::ranges::for_each(record.warnings, warn);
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
            if (name != "B" && name != "W") continue;
            nodes.insert(nodes.end(), values.size() - std::ranges::count_if(values, is_resignation),
                         id);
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
    update_game_info(changed, game);

    // One node may hold several moves, or a move and set-up stones.
    const Game replayed = replay(main_record(changed), {.on_repair = [](const std::string&) {}});
    if (replayed.board() != game.board()) return false;
    tree = std::move(changed);
    return true;
}

}  // namespace hayago::sgf
