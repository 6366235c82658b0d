#include "playout/player/level.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

namespace hayago::playout {
namespace {

/// Levels 1 to 9. docs/endgame.md has their measured ratings.
constexpr std::array<Skill, kStrongestLevel - kWeakestLevel> kSkills{{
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

struct Anchor {
    int steps;  ///< As Rank::steps.
    double visits;
    double temperature;
    double least_merit;
    Intuition intuition;
};

/// Fitted to the points that people lose, as docs/ranks.md tells. Other ranks lie between them.
constexpr std::array<Anchor, 9> kAnchors{{
    {0, 2, 1, 0.01, {0.F, 0.42F}},
    {5, 2, 1, 0.01, {0.08F, 0.6F}},
    {10, 2, 1, 0.01, {0.32F, 0.54F}},
    {15, 2, 1, 0.01, {0.74F, 0.4F}},
    {18, 9, 1.4, 0.05, {0.76F, 0.3F}},
    {20, 18, 1.3, 0.05, {0.82F, 0.26F}},
    {25, 33, 1.7, 0.12, {0.8F, 0.21F}},
    {27, 36, 1.8, 0.12, {0.8F, 0.2F}},
    {29, 64, 1.2, 0.12, {0.9F, 0.15F}},
}};

constexpr double kVisitsWorthOfPrior = 32;

double merit_of(const Candidate& candidate) {
    if (candidate.move.is_pass()) return 0;
    return static_cast<double>(candidate.visits) + kVisitsWorthOfPrior * candidate.prior;
}

}  // namespace

std::optional<Skill> skill_at_level(int level) {
    if (level == kStrongestLevel) return std::nullopt;
    if (level >= kWeakestLevel && level < kStrongestLevel) return kSkills.at(level - kWeakestLevel);
    throw std::invalid_argument{"levels run from 1 to 10, not " + std::to_string(level)};
}

Skill skill_at_rank(Rank rank, Evaluation evaluation) {
    if (evaluation == Evaluation::Playouts) {
        return kSkills.at(rank.steps() * (kSkills.size() - 1) / kAnchors.back().steps);
    }
    std::size_t next = 1;
    while (kAnchors.at(next).steps < rank.steps()) ++next;
    const Anchor& low = kAnchors.at(next - 1);
    const Anchor& high = kAnchors.at(next);
    const float share =
        static_cast<float>(rank.steps() - low.steps) / static_cast<float>(high.steps - low.steps);
    return {
        .visits = std::llround(low.visits * std::pow(high.visits / low.visits, share)),
        .temperature = std::lerp(low.temperature, high.temperature, share),
        .least_merit = std::lerp(low.least_merit, high.least_merit, share),
        .intuition = Intuition{std::lerp(low.intuition.network, high.intuition.network, share),
                               std::lerp(low.intuition.patterns, high.intuition.patterns, share)}};
}

void Skill::restrain(Task& task) const {
    task.playouts_alone = !intuition;
    task.intuition = intuition.value_or(Intuition{});
    task.reads_fights = false;
    std::optional<std::int64_t>& limit = intuition ? task.visits : task.playouts;
    limit = std::min(visits, limit.value_or(visits));
}

const Candidate* Skill::draw(const Snapshot& snapshot, Random& random) const {
    if (temperature == 0 || snapshot.candidates.front().move.is_pass()) return nullptr;

    double most = 0;
    for (const Candidate& candidate : snapshot.candidates) {
        most = std::max(most, merit_of(candidate));
    }
    std::vector<double> running_sums;
    double total = 0;
    for (const Candidate& candidate : snapshot.candidates) {
        const double share = merit_of(candidate) / most;
        if (share >= least_merit) total += std::pow(share, 1 / temperature);
        running_sums.push_back(total);
    }
    const auto drawn = std::ranges::upper_bound(running_sums, total * random.fraction());
    if (drawn == running_sums.end()) return nullptr;
    return &snapshot.candidates[drawn - running_sums.begin()];
}

}  // namespace hayago::playout
