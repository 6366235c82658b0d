#pragma once

#include "playout/search/search.hpp"

namespace hayago::playout {

/// The search that the settings ask for: a graph where the network judges, and elsewhere a tree of
/// playouts. Throws std::invalid_argument for settings that are out of range.
[[nodiscard]] Search make_search(const Settings& settings);

}  // namespace hayago::playout
