#pragma once

#include <span>

#include <hayago/game.hpp>

#include "python/native/values.hpp"

namespace hayago::python {

/// Sets the entry of each move that may be played, of `actions` in all.
void mark_legal_moves(const Game& game, std::span<bool> mask);

void bind_game(nb::module_& module);
void bind_games(nb::module_& module);
void bind_questions(nb::module_& module);

}  // namespace hayago::python
