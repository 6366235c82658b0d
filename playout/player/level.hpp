#pragma once

#include <cstdint>
#include <optional>

#include <hayago/player.hpp>

#include "playout/core/random.hpp"
#include "playout/kernel/model.hpp"
#include "playout/search/root.hpp"

namespace hayago::playout {

/// How to play below full strength: reading less, and choosing more loosely among the moves that
/// look natural. That is weak all the time, as people are, instead of mixing strong moves with
/// absurd ones.
struct Skill {
    std::int64_t visits = 0;
    double temperature =
        0;  ///< At 1, moves are drawn in proportion to their merit. At 0, not drawn.
    double least_merit = 1;  ///< As a share of the best move's. Moves below it are never drawn.
    std::optional<Intuition> intuition{};  ///< Without it, the network is left out.

    /// Holds a search to this skill, or to the user's limit if that is less.
    void restrain(Task& task) const;
    /// A plausible stone, or null to leave the choice to the search.
    [[nodiscard]] const Candidate* draw(const Snapshot& snapshot, Random& random) const;
};

/// Nothing at full strength. Throws std::invalid_argument if there is no such level.
[[nodiscard]] std::optional<Skill> skill_at_level(int level);
/// Where the network is not used, a rank gets one of the levels.
[[nodiscard]] Skill skill_at_rank(Rank rank, Evaluation evaluation);

}  // namespace hayago::playout
