#pragma once

#include <hayago/glance.hpp>

#include "playout/katago/pass.hpp"
#include "playout/kernel/networks.hpp"

namespace hayago::playout {

/// Throws std::invalid_argument if it is out of range.
[[nodiscard]] float checked_advantage(double advantage);

/// A `glance` in steps. The network must outlive it.
class Glancer {
public:
    Glancer(const Network& network, Game game, const GlanceQuery& query, KernelName kernel);

    /// Works for about a millisecond. True once there is a result.
    bool advance() { return pass_.advance(); }
    [[nodiscard]] Glance result() const;

private:
    const katago::Model& model_;
    Game game_;
    Color mover_;
    float optimism_;
    katago::Pass pass_;
};

}  // namespace hayago::playout
