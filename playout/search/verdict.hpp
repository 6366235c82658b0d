#pragma once

#include <hayago/grid.hpp>

namespace hayago::playout {

struct Leaf;
class Root;

/// The count of a finished game, from which a search departs only where stones change hands.
///
/// Evaluators blur a score by a point or two, and know nothing of shapes that are dead by rule.
struct Verdict {
    struct Claim {
        float owner =
            0;  ///< 1 for Black, -1 for White, and 0 where a stone gains or costs nothing.
        bool is_sure = false;  ///< Whatever the evaluator may say.
    };

    Grid<Claim> claims;
    double score = 0;  ///< As Root::score, without the button.

    /// A leaf that has its value must have its ownership too.
    void correct(Leaf& leaf, const Root& root) const;
};

}  // namespace hayago::playout
