#include "playout/player/level.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

#include <fmt/core.h>

namespace hayago::playout {
namespace {

struct Skill {
    std::int64_t playouts;
    double temperature;  ///< At 1, moves are drawn in proportion to their merit. At 0, not drawn.
};

/// Levels 1 to 9. docs/endgame.md has their measured ratings.
constexpr std::array<Skill, Level::kStrongest - Level::kWeakest> kSkills{{
    {16, 2.5},
    {16, 1.3},
    {24, 0.8},
    {40, 0.5},
    {80, 0.35},
    {160, 0.2},
    {350, 0},
    {900, 0},
    {2500, 0},
}};

constexpr double kVisitsWorthOfPrior = 32;
/// A move with less than this share of the best one's merit is never drawn. So a move that is
/// plainly forced, such as saving a large chain, is played at every level.
constexpr double kPlausibleShare = 0.02;

double merit_of(const Candidate& candidate) {
    if (candidate.move.is_pass()) return 0;
    return static_cast<double>(candidate.visits) + kVisitsWorthOfPrior * candidate.prior;
}

}  // namespace

Level::Level(int number) : number_{number} {
    if (number >= kWeakest && number <= kStrongest) return;
    throw std::invalid_argument{
        fmt::format("levels run from {} to {}, not {}", kWeakest, kStrongest, number)};
}

std::optional<std::int64_t> Level::playouts(std::optional<std::int64_t> limit) const {
    if (is_full_strength()) return limit;
    const std::int64_t own = kSkills.at(number_ - kWeakest).playouts;
    return std::min(own, limit.value_or(own));
}

const Candidate* Level::draw(const Snapshot& snapshot, Random& random) const {
    const double temperature = is_full_strength() ? 0 : kSkills.at(number_ - kWeakest).temperature;
    if (temperature == 0 || snapshot.candidates.front().move.is_pass()) return nullptr;

    double most = 0;
    for (const Candidate& candidate : snapshot.candidates)
        most = std::max(most, merit_of(candidate));
    std::vector<double> running_sums;
    double total = 0;
    for (const Candidate& candidate : snapshot.candidates) {
        const double share = merit_of(candidate) / most;
        if (share >= kPlausibleShare) total += std::pow(share, 1 / temperature);
        running_sums.push_back(total);
    }
    const auto drawn = std::ranges::upper_bound(running_sums, total * random.fraction());
    if (drawn == running_sums.end()) return nullptr;
    return &snapshot.candidates[drawn - running_sums.begin()];
}

}  // namespace hayago::playout
