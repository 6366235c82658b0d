#pragma once

#include <string_view>
#include <vector>

#include <hayago/grid.hpp>

#include "gtp/protocol/request.hpp"

/// Each of these reads a command's argument, or throws a Failure that says what was expected.
namespace hayago::gtp::read {

[[nodiscard]] int integer(std::string_view word);
[[nodiscard]] int count(std::string_view word);  ///< Zero or more.
[[nodiscard]] double number(std::string_view word);
[[nodiscard]] bool boolean(std::string_view word);
[[nodiscard]] Color color(std::string_view word);
[[nodiscard]] Point point(std::string_view word, Size size);  ///< It may lie off the board.
[[nodiscard]] Move move(Color mover, std::string_view word, Size size);  ///< A point or "pass".
[[nodiscard]] std::vector<Move> moves(const Args& args,
                                      Size size);  ///< Pairs of colour and vertex.

}  // namespace hayago::gtp::read
