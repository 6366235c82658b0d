#pragma once

#include <string>

#include <hayago/glance.hpp>
#include <hayago/snapshot.hpp>

// Replies to `kata-raw-nn` and `kata-raw-human-nn`, whose values are White's.
namespace hayago::gtp {

/// A short search stands in for our own network, which has no fixed answer.
[[nodiscard]] std::string raw_network_text(const Game& game, const Snapshot& snapshot,
                                           int symmetry);
[[nodiscard]] std::string raw_network_text(const Glance& glance, int symmetry);
[[nodiscard]] std::string raw_human_text(const Glance& glance, int symmetry);

}  // namespace hayago::gtp
