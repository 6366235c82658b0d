#pragma once

#include <cstdint>
#include <vector>

#include <hayago/score.hpp>

namespace hayago {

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
    /// Under territory rules, what its owner must fill once the neutral points are gone.
    std::vector<Point> to_fill{};
    Score score{};  ///< Without dead stones and points to fill, and with open regions neutral.
    double expected_margin = 0;  ///< Black's lead if open regions go as ownership says.
    bool is_finished = false;    ///< No point seems left to play for, so the two margins are equal.
};

}  // namespace hayago
