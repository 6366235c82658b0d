#pragma once

#include <variant>

#include <hayago/settings.hpp>

#include "playout/katago/model.hpp"
#include "playout/network/network.hpp"

namespace hayago::playout {

/// What a file of either kind holds.
struct Network {
    std::variant<OwnNetwork, katago::Model> weights;
};

/// The settings' network, if it is KataGo's and in use.
[[nodiscard]] const katago::Model* katago_model(const Settings& settings);
/// With the built-in network in place of one of KataGo's.
[[nodiscard]] Settings with_own_network(Settings settings);

}  // namespace hayago::playout
