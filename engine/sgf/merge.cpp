#include "engine/sgf/merge.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "engine/board/ascii.hpp"
#include "engine/sgf/text.hpp"

namespace hayago::sgf {
namespace {

constexpr std::array<std::string_view, 5> kChanges{"B", "W", "AB", "AW", "AE"};
constexpr std::array<std::string_view, 4> kMoveMarks{"BM", "DO", "IT", "TE"};
constexpr std::array<std::string_view, 12> kLists{"AR", "CR", "DD", "LB", "LN", "MA",
                                                  "SL", "SQ", "TB", "TR", "TW", "VW"};
/// Each editor writes its own, and they say nothing of the game.
constexpr std::array<std::string_view, 6> kAboutTheFile{"AP", "CA", "FF", "GM", "ST", "SZ"};

template <std::size_t kCount>
bool is_among(const std::array<std::string_view, kCount>& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

/// What a node does to the board, in whatever order it is written.
std::string change_in(const Node& node) {
    std::set<std::string> parts;
    for (const auto& [name, values] : node.properties) {
        if (!is_among(kChanges, name)) continue;
        for (const std::string& value : values) parts.insert((name + '[').append(value));
    }
    std::string change;
    for (const std::string& part : parts) change += part;
    return change;
}

std::vector<std::string> changes_of_main_line(const Tree& tree) {
    std::vector<std::string> changes;
    for (const Tree::Id id : tree.main_line()) {
        if (std::string change = change_in(tree[id]); !change.empty()) {
            changes.push_back(std::move(change));
        }
    }
    return changes;
}

std::string size_of(const Tree& tree) {
    const std::string size = tree.text(Tree::kRoot, "SZ");
    return size.empty() ? "19" : size;
}

void convert_to_utf8(Tree& tree) {
    const std::string charset{tree.charset()};
    for (const Tree::Id id : tree.nodes()) {
        for (Property& property : tree[id].properties) {
            for (std::string& value : property.values) {
                if (to_utf8(value, charset) != value) value = escape(text_of(value, charset));
            }
        }
    }
    tree[Tree::kRoot].set("CA", {"UTF-8"});
}

void add_paragraph(Node& node, const std::string& paragraph, std::string_view charset) {
    const Property* const comment = node.find("C");
    std::vector<std::string> values =
        comment != nullptr ? comment->values : std::vector<std::string>{};
    values.resize(std::max<std::size_t>(values.size(), 1));
    if (ascii::mentions(text_of(values.front(), charset),
                        ascii::trim(text_of(paragraph, charset)))) {
        return;
    }
    values.front() += (values.front().empty() ? "" : "\n\n") + paragraph;
    node.set("C", std::move(values));
}

void merge_property(Node& kept, const Property& added, bool is_root, std::string_view charset) {
    const auto& [name, values] = added;
    const Property* const old = kept.find(name);
    const auto is_marked = [&](std::string_view mark) { return kept.find(mark) != nullptr; };
    if (is_among(kMoveMarks, name) && std::ranges::any_of(kMoveMarks, is_marked)) return;

    if (name == "C") {
        for (const std::string& value : values) add_paragraph(kept, value, charset);
    } else if (old == nullptr) {
        kept.properties.push_back(added);
    } else if (is_among(kLists, name)) {
        std::vector<std::string> all = old->values;
        std::set<std::string> seen{all.begin(), all.end()};
        std::ranges::copy_if(values, std::back_inserter(all),
                             [&](const std::string& value) { return seen.insert(value).second; });
        kept.set(name, std::move(all));
    } else if (is_root && old->values != values && !is_among(kChanges, name) &&
               !is_among(kAboutTheFile, name)) {
        for (const std::string& value : std::vector{old->values}) {
            add_paragraph(kept, std::string{name}.append(" was: ").append(value), charset);
        }
        kept.set(name, values);
    }
}

/// The children of `fork` that stand for `children` of the source, which are added if need be.
std::vector<Tree::Id> counterparts(Tree& kept, Tree::Id fork, const Tree& source,
                                   std::span<const Tree::Id> children) {
    std::multimap<std::string, Tree::Id> unmatched;
    for (const Tree::Id id : kept.children(fork)) unmatched.emplace(change_in(kept[id]), id);
    std::vector<Tree::Id> found;
    for (const Tree::Id child : children) {
        const std::string change = change_in(source[child]);
        const auto match = unmatched.lower_bound(change);
        const bool is_there = match != unmatched.end() && match->first == change;
        found.push_back(is_there ? match->second : kept.add_child(fork, source[child]));
        if (is_there) unmatched.erase(match);
    }
    return found;
}

void share_an_encoding(Tree& one, Tree& other) {
    if (ascii::fold(one.charset()) == ascii::fold(other.charset())) return;
    convert_to_utf8(one);
    convert_to_utf8(other);
}

}  // namespace

std::string fingerprint(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a.
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    std::string digits(16, '0');
    for (char& digit : digits) digit = "0123456789abcdef"[(hash = std::rotl(hash, 4)) & 0xFU];
    return digits;
}

std::string fingerprint(const Tree& tree) {
    std::string all;
    for (const Tree::Id id : tree.nodes()) {
        all += ';' + std::to_string(tree.children(id).size());
        for (const auto& [name, values] : tree[id].properties) {
            all += name;
            for (const std::string& value : values) all.append("[").append(value).append("]");
        }
    }
    return fingerprint(all);
}

std::string fingerprint_of_play(const Tree& tree) {
    std::string all = size_of(tree);
    for (const std::string& change : changes_of_main_line(tree)) all += ';' + change;
    return fingerprint(all);
}

bool is_same_game(const Tree& one, const Tree& other) {
    if (size_of(one) != size_of(other)) return false;
    if (change_in(one[Tree::kRoot]) != change_in(other[Tree::kRoot])) return false;
    const std::vector<std::string> first = changes_of_main_line(one);
    const std::vector<std::string> second = changes_of_main_line(other);
    const auto shared = std::ranges::mismatch(first, second).in1 - first.begin();
    return 2 * shared >= std::min(std::ssize(first), std::ssize(second));
}

void follow(Tree& kept, const Tree& source) {
    if (changes_of_main_line(kept) == changes_of_main_line(source)) return;
    Tree::Id last = Tree::kRoot;
    for (const Tree::Id id : source.main_line()) {
        if (id == Tree::kRoot) continue;
        last = counterparts(kept, last, source, {&id, 1}).front();
        kept.promote(last);
    }
    // An empty node ends the main line, and what went on from there becomes a variation.
    if (changes_of_main_line(kept) != changes_of_main_line(source)) {
        kept.promote(kept.add_child(last));
    }
}

void merge(Tree& kept, Tree source) {
    share_an_encoding(kept, source);
    const std::string charset{kept.charset()};
    for (std::vector<std::pair<Tree::Id, Tree::Id>> pairs{{Tree::kRoot, Tree::kRoot}};
         !pairs.empty();) {
        const auto [into, from] = pairs.back();
        pairs.pop_back();
        for (const Property& property : source[from].properties) {
            merge_property(kept[into], property, into == Tree::kRoot, charset);
        }
        const std::span<const Tree::Id> children = source.children(from);
        const std::vector<Tree::Id> found = counterparts(kept, into, source, children);
        for (std::size_t i = 0; i < found.size(); ++i) pairs.emplace_back(found[i], children[i]);
    }
    follow(kept, source);
}

}  // namespace hayago::sgf
