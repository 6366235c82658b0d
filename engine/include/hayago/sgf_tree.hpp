#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/sgf.hpp>

// Whole records: every game, variation and property of a file, known to us or not.
namespace hayago::sgf {

/// A file that is read whole may have this many nodes and values in all, and kMaxBytes.
inline constexpr std::size_t kMaxParts = 2'000'000;

struct Property {
    std::string name;                 ///< In capitals.
    std::vector<std::string> values;  ///< The bytes between the brackets, escapes and all.

    friend bool operator==(const Property&, const Property&) = default;
};

struct Node {
    std::vector<Property> properties{};  ///< In the order of the file, with any repeats.

    /// The first property of that name, or null.
    [[nodiscard]] const Property* find(std::string_view name) const;
    /// Gives the first such property these values, or adds it.
    void set(std::string_view name, std::vector<std::string> values);
    void erase(std::string_view name);

    friend bool operator==(const Node&, const Node&) = default;
};

/// One game. It keeps each value's bytes, so what is not touched is written back as it was read.
///
/// A node's first child continues its line, and the others are variations. An id lasts as long as
/// its tree; one that the tree never gave throws std::out_of_range.
class Tree {
public:
    using Id = std::size_t;
    static constexpr Id kRoot = 0;

    [[nodiscard]] Node& operator[](Id id) { return entries_.at(id).node; }
    [[nodiscard]] const Node& operator[](Id id) const { return entries_.at(id).node; }
    [[nodiscard]] std::span<const Id> children(Id id) const { return entries_.at(id).children; }
    /// Nothing for the root, or for a node that has been removed.
    [[nodiscard]] std::optional<Id> parent(Id id) const { return entries_.at(id).parent; }
    [[nodiscard]] std::vector<Id> main_line() const;
    /// Every node in the order of the file, so each comes before its children.
    [[nodiscard]] std::vector<Id> nodes() const;

    /// Adds a last child.
    Id add_child(Id parent, Node node = {});
    /// Makes a node the first child of its parent.
    void promote(Id id);
    /// Cuts off a node with all that follows it. The root stays.
    void remove(Id id);

    /// The encoding of the game's text: the root's CA, unless the bytes have shown it to be UTF-8.
    [[nodiscard]] std::string_view charset() const;
    /// A property's first value as UTF-8, without escapes. Empty if there is none.
    [[nodiscard]] std::string text(Id id, std::string_view name) const;
    /// Stores UTF-8 text in the game's encoding, or as it is if it has none.
    /// Throws Error if that encoding lacks one of its characters.
    void set_text(Id id, std::string_view name, std::string_view text);

    /// Compares nodes and shape, not ids.
    friend bool operator==(const Tree& left, const Tree& right);

private:
    struct Entry {
        Node node{};
        std::optional<Id> parent{};
        std::vector<Id> children{};
    };

    friend class TreeBuilder;

    std::vector<Entry> entries_{1};  // Flat, so that no depth can overflow the stack.
    std::string wrong_charset_;      // The CA of a game that was read, and is UTF-8 in spite of it.
};

/// All that a file holds.
struct Collection {
    std::vector<Tree> games{};
    /// The bytes before each game and, last, after them all, such as a mail's header and signature.
    /// Those that are missing are line ends.
    std::vector<std::string> margins{};
    /// "UTF-16LE" or "UTF-16BE" for such a file, whose bytes are held as UTF-8. Otherwise empty.
    std::string wide_encoding{};
    /// Why a game after the first could not be read. It and the rest are kept in the last margin.
    std::optional<std::string> error{};
};

/// These two throw Error if there is no first game, or its syntax is bad.
[[nodiscard]] Collection parse_collection(std::string_view bytes);
[[nodiscard]] Collection load_collection(const std::filesystem::path& path);
/// Throws Error if a name or value has been set that would not read back.
[[nodiscard]] std::string write_collection(const Collection& collection);
/// Replaces the file in one step, or throws Error and leaves it as it was.
void save_collection(const std::filesystem::path& path, const Collection& collection);

/// The main line. Throws Error, and tells `warn` of the record's warnings.
[[nodiscard]] Record main_record(const Tree& tree, const Warn& warn = {});
[[nodiscard]] Tree tree_of(const Record& record);
[[nodiscard]] Node node_of(const Move& move, Size size);
/// For each of the main record's moves, the node that holds it.
[[nodiscard]] std::vector<Tree::Id> move_nodes(const Tree& tree);

/// Makes `game`, whose moves follow the tree's first `after_moves`, the main line. What was there
/// becomes a variation. False, and no change, if the tree has no node to branch from.
[[nodiscard]] bool make_main_line(Tree& tree, std::size_t after_moves, const Game& game);

}  // namespace hayago::sgf
