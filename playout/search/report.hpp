#pragma once

#include "playout/search/node.hpp"
#include "playout/search/observations.hpp"
#include "playout/search/problem.hpp"
#include "playout/search/snapshot.hpp"

// Reads a tree, which may be growing, into what callers see. Neither fills in `playouts`.
namespace hayago::playout {

[[nodiscard]] Progress progress_of(Edge root);
[[nodiscard]] Snapshot snapshot_of(Edge root, const Problem& problem, const Observations& seen);

}  // namespace hayago::playout
