#pragma once

#include <vector>

#include "playout/evaluate/evaluator.hpp"
#include "playout/tactics/fight.hpp"

namespace hayago::playout {

/// Overrules the network on the root's closed fights. It cannot count a race, and reading can.
class FightJudge {
public:
    /// `root` must stay as it is until the next call.
    void set_root(const Root& root);
    /// Corrects a leaf that has its value and ownership. Adds the moves that decide a fight.
    /// False if it could read none.
    bool correct(Leaf& leaf, std::vector<Cell>& vital_moves);

private:
    /// Black's.
    [[nodiscard]] float mean_ownership(const Leaf& leaf, const Chain& chain) const;
    [[nodiscard]] bool walls_stand(const Leaf& leaf, const Fight& fight) const;
    /// These two return Black's gain.
    float set_owner(Leaf& leaf, Point point, float owner) const;
    float spread_owners(Leaf& leaf, const Fight& fight) const;
    void add_points(Leaf& leaf, float gain) const;
    void agree_with_count(Leaf& leaf) const;

    const Root* root_ = nullptr;
    bool has_looked_ = false;
    std::vector<Fight> fights_;
    int budget_ = 0;  ///< The positions that may still be read. Each leaf adds some.
};

}  // namespace hayago::playout
