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
    double least_merit;  ///< As a share of the best move's. Moves below it are never drawn.
};

/// Levels 1 to 9. docs/endgame.md has their measured ratings.
constexpr std::array<Skill, Level::kStrongest - Level::kWeakest> kSkills{{
    {16, 4, 0.002},
    {16, 1.6, 0.01},
    {24, 0.9, 0.02},
    {40, 0.5, 0.02},
    {80, 0.3, 0.02},
    {160, 0.15, 0.02},
    {350, 0, 1},
    {900, 0, 1},
    {2500, 0, 1},
}};

constexpr double kVisitsWorthOfPrior = 32;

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
    if (is_full_strength()) return nullptr;
    const Skill& skill = kSkills.at(number_ - kWeakest);
    if (skill.temperature == 0 || snapshot.candidates.front().move.is_pass()) return nullptr;

    double most = 0;
    for (const Candidate& candidate : snapshot.candidates) {
        most = std::max(most, merit_of(candidate));
    }
    std::vector<double> running_sums;
    double total = 0;
    for (const Candidate& candidate : snapshot.candidates) {
        const double share = merit_of(candidate) / most;
        if (share >= skill.least_merit) total += std::pow(share, 1 / skill.temperature);
        running_sums.push_back(total);
    }
    const auto drawn = std::ranges::upper_bound(running_sums, total * random.fraction());
    if (drawn == running_sums.end()) return nullptr;
    return &snapshot.candidates[drawn - running_sums.begin()];
}

}  // namespace hayago::playout
