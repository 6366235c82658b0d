#pragma once

#include <optional>

#include <hayago/grid.hpp>

#include "playout/evaluate/evaluator.hpp"
#include "playout/life/status.hpp"

namespace hayago::playout {

/// The count of a finished game, from which a search departs only where stones change hands.
///
/// Evaluators blur a score by a point or two, and know nothing of shapes that are dead by rule.
struct FinalCount {
    struct Claim {
        /// 1 for Black, -1 for White, and 0 where a stone gains or costs nothing.
        float owner = 0;
        bool is_sure = false;  ///< Whatever the evaluator may say.
    };

    Grid<Claim> claims;
    double score = 0;  ///< As Root::score, without the button.

    /// If not, a point or two are left to play for, and the count is only that of two passes now.
    bool is_finished = true;

    [[nodiscard]] bool covers(std::span<const Cell> line, const Root& root) const;
    /// A leaf that has its value must have its ownership too.
    void correct(Leaf& leaf, const Root& root) const;
};

/// Nothing if the judge finds that more is left to play for.
[[nodiscard]] std::optional<FinalCount> final_count_of(const Game& game, const Settings& settings,
                                                       Effort effort = {});

}  // namespace hayago::playout
