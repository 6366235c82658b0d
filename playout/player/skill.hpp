#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hayago/player.hpp>

#include "playout/core/random.hpp"
#include "playout/search/subject.hpp"

namespace hayago::playout {

/// How to play below full strength: reading less, and choosing more loosely among the moves that
/// look natural. That is weak all the time, as people are, instead of mixing strong moves with
/// absurd ones.
struct Skill {
    std::int64_t visits = 0;
    /// At 1, moves are drawn in proportion to their merit. At 0, they are not drawn.
    double temperature = 0;
    double least_merit = 1;  ///< As a share of the best move's. Moves below it are never drawn.
    PriorBlend blend{};

    /// Holds a search to this skill, or to the user's limit if that is less.
    void restrain(Task& task) const;
    /// A plausible stone, or null to leave the choice to the search.
    [[nodiscard]] const Candidate* draw(const Snapshot& snapshot, Random& random) const;
    /// For each candidate, in proportion to how often it would be played.
    [[nodiscard]] std::vector<double> odds(const Snapshot& snapshot) const;
};

/// The rank that it names, itself or by its level. Nothing at full strength. Throws
/// std::invalid_argument if there is no such level.
[[nodiscard]] std::optional<Rank> rank_of(const Conduct& conduct);
[[nodiscard]] Skill skill_at_rank(Rank rank, Evaluation evaluation);

/// Early in a game, one of the moves that are as good as the best, so that games differ.
[[nodiscard]] const Candidate& vary_opening(const Game& game, const Snapshot& snapshot,
                                            Random& random);

}  // namespace hayago::playout
