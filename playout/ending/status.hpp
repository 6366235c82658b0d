#pragma once

#include <cstdint>
#include <vector>

#include <hayago/game.hpp>
#include <hayago/score.hpp>

#include "playout/settings.hpp"

namespace hayago::playout {

enum class Status : std::uint8_t { Alive, Dead, Seki };

struct JudgedChain {
    Chain chain;
    Status status = Status::Alive;
};

/// How the game would end if both sides stopped now.
struct Judgment {
    std::vector<JudgedChain> chains{};  ///< Every chain on the board.
    Marks marks{};                      ///< The same statuses, as Game::set_marks takes them.
    Grid<float> ownership{Size{}};      ///< From -1 to 1, where 1 is Black's.
    Grid<bool> at_stake{Size{}};        ///< The points whose fate depends on who moves first.
    Score score{};                      ///< With dead stones removed, and open regions neutral.
    double expected_margin = 0;         ///< Black's lead if open regions go as ownership says.
};

/// A hurried judgment takes a sixteenth of the playouts, for when a clock is running out.
enum class Effort : std::uint8_t { Full, Hurried };

/// Statuses depend on the stones and the rules alone: not on whose turn it is, on passes, or on the
/// settings' seed.
[[nodiscard]] Judgment judge(const Game& game, const Settings& settings,
                             Effort effort = Effort::Full);

}  // namespace hayago::playout
