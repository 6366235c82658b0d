#pragma once

#include <string>
#include <string_view>

#include <hayago/sgf_tree.hpp>

// Bringing two copies of a game together, after people have worked on each.
namespace hayago::sgf {

/// Sixteen hexadecimal digits, which are the same in every release and on every platform.
[[nodiscard]] std::string fingerprint(std::string_view bytes);
/// Of every node and value.
[[nodiscard]] std::string fingerprint(const Tree& tree);
/// Of the board, and of the stones and moves of the main line.
[[nodiscard]] std::string fingerprint_of_play(const Tree& tree);

/// Whether the two start alike, and share at least half of the shorter main line.
[[nodiscard]] bool is_same_game(const Tree& one, const Tree& other);

/// Makes the main line of `source` that of `kept`, and adds what it lacks of that line.
void follow(Tree& kept, const Tree& source);

/// As `follow`, and adds every other node, comment and mark of `source`. Nothing of `kept` is
/// lost: where the two differ on a name, the komi or the like, its value goes into the comment.
void merge(Tree& kept, Tree source);

}  // namespace hayago::sgf
