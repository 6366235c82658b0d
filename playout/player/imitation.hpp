#pragma once

#include <optional>

#include <hayago/snapshot.hpp>

#include "playout/player/glancer.hpp"

namespace hayago::playout {

/// How often a person would play each move: by the settings' human network or, with none, as we
/// play at the nearest rank.
class Imitation {
public:
    Imitation(const Game& game, Color mover, const HumanProfile& profile, const Settings& settings);

    /// Works for about a millisecond. True once it knows.
    bool advance();
    [[nodiscard]] bool is_known() const { return !glancer_; }
    /// Gives each move its `human_prior`, if it knows.
    void add_to(Snapshot& snapshot) const;

private:
    std::shared_ptr<const Network> network_;
    std::optional<Glancer> glancer_;  ///< While it is at work.
    Glance found_;                    ///< Only the policy counts.
};

}  // namespace hayago::playout
