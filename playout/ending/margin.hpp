#pragma once

#include <cstdint>

#include <hayago/grid.hpp>

#include "playout/search/snapshot.hpp"

namespace hayago::playout {

/// With fewer, one playout in which a group dies decides a move's mean score.
inline constexpr std::int64_t kVisitsToTrustScore = 30;

/// About two standard errors of a visited candidate's score.
[[nodiscard]] double score_noise(const Candidate& candidate, Size size);

/// The search's favorite or, in a decided game, the equally safe move with the best score.
[[nodiscard]] const Candidate& best_for_margin(const Snapshot& snapshot, Size size);

}  // namespace hayago::playout
