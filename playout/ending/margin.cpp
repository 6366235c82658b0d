#include "playout/ending/margin.hpp"

#include <algorithm>
#include <cmath>

namespace hayago::playout {
namespace {

/// This close to a sure win or loss, the win rate no longer tells one move from another.
constexpr double kDecidedWithin = 0.06;
constexpr double kSameWinRate = 0.005;

}  // namespace

// Playouts' scores scatter by about the side of the board.
double score_noise(const Candidate& candidate, Size size) {
    return 2 * std::sqrt(size.area() / static_cast<double>(candidate.visits));
}

const Candidate& best_for_margin(const Snapshot& snapshot, Size size) {
    const Candidate& favorite = snapshot.candidates.front();
    if (std::min(favorite.win_rate, 1 - favorite.win_rate) > kDecidedWithin) return favorite;

    const auto sure_lead = [&](const Candidate& candidate) {
        return candidate.score_lead - score_noise(candidate, size);
    };
    const Candidate* best = &favorite;
    for (const Candidate& candidate : snapshot.candidates) {
        if (candidate.visits < std::max(kVisitsToTrustScore, favorite.visits / 10)) break;
        const bool is_as_safe = candidate.win_rate >= favorite.win_rate - kSameWinRate;
        if (is_as_safe && sure_lead(candidate) > sure_lead(*best)) best = &candidate;
    }
    return *best;
}

}  // namespace hayago::playout
