#pragma once

#include <string>
#include <string_view>

#include <hayago/game.hpp>

// A game as a person in a terminal sees it.
namespace hayago::gtp {

/// With coordinates, the last move in parentheses, and the stones of `marks.dead` in small letters.
[[nodiscard]] std::string board_picture(const Game& game, const Marks& marks, bool has_colors);
/// How each side's total comes about, and who wins.
[[nodiscard]] std::string count_text(const Score& score, const Rules& rules);
/// Such as "there is a stone there already".
[[nodiscard]] std::string_view explain(Illegal reason);

}  // namespace hayago::gtp
