#include "playout/player/skill.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace hayago::playout {
namespace {

/// A rank and its skill. Other ranks lie between two of these.
struct Anchor {
    int steps;  ///< As Rank::steps.
    Skill skill;
};

/// Fitted to the points that people lose, as docs/ranks.md tells.
constexpr std::array<Anchor, 9> kWithNetwork{{
    {0, {2, 1, 0.01, {0.08F, 0.6F}}},
    {3, {2, 1, 0.01, {0.28F, 0.55F}}},
    {8, {2, 1, 0.01, {0.41F, 0.51F}}},
    {15, {2, 1, 0.01, {0.74F, 0.4F}}},
    {18, {9, 1.2, 0.05, {0.76F, 0.3F}}},
    {20, {18, 1.05, 0.05, {0.82F, 0.26F}}},
    {25, {33, 1.25, 0.12, {0.8F, 0.21F}}},
    {27, {36, 1.25, 0.12, {0.8F, 0.2F}}},
    {29, {64, 0.75, 0.12, {0.9F, 0.15F}}},
}};

/// Matched to those by games. These are the ranks that levels 1 to 9 name.
constexpr std::array<Anchor, kStrongestLevel - kWeakestLevel> kWithPlayouts{{
    {0, {16, 4, 0.002}},
    {8, {16, 1.6, 0.01}},
    {13, {24, 0.9, 0.02}},
    {16, {40, 0.5, 0.02}},
    {18, {80, 0.3, 0.02}},
    {21, {160, 0.15, 0.02}},
    {26, {350, 0, 0.02}},
    {28, {900, 0, 0.02}},
    {29, {2500, 0, 0.02}},
}};

constexpr double kVisitsWorthOfPrior = 32;

// A move is as good as the best if it is within both of these, and has been searched a little.
constexpr double kAsGoodWinRate = 0.015;
constexpr double kAsGoodPoints = 0.4;
constexpr std::int64_t kLeastShareOfVisits = 32;

double merit_of(const Candidate& candidate) {
    if (candidate.move.is_pass()) return 0;
    return static_cast<double>(candidate.visits) + kVisitsWorthOfPrior * candidate.prior;
}

/// In proportion to `weight_of`. Null if that gives none any.
template <class Weight>
const Candidate* draw_by(const Snapshot& snapshot, Random& random, Weight weight_of) {
    std::vector<double> running_sums(snapshot.candidates.size());
    double total = 0;
    std::ranges::transform(snapshot.candidates, running_sums.begin(),
                           [&](const Candidate& each) { return total += weight_of(each); });
    const auto drawn = std::ranges::upper_bound(running_sums, total * random.fraction());
    return drawn == running_sums.end() ? nullptr
                                       : &snapshot.candidates[drawn - running_sums.begin()];
}

}  // namespace

std::optional<Rank> rank_of(const Conduct& conduct) {
    if (conduct.level < kWeakestLevel || conduct.level > kStrongestLevel) {
        throw std::invalid_argument{"levels run from 1 to 10, not " +
                                    std::to_string(conduct.level)};
    }
    if (conduct.rank || conduct.level == kStrongestLevel) return conduct.rank;
    const int kyu = Rank::kWeakestKyu - kWithPlayouts.at(conduct.level - kWeakestLevel).steps;
    return kyu > 0 ? Rank::kyu(kyu) : Rank::dan(1 - kyu);
}

Skill skill_at_rank(Rank rank, Evaluation evaluation) {
    const auto anchors =
        evaluation == Evaluation::Network ? std::span<const Anchor>{kWithNetwork} : kWithPlayouts;
    std::size_t next = 1;
    while (next + 1 < anchors.size() && anchors[next].steps < rank.steps()) ++next;
    const auto& [from, low] = anchors[next - 1];
    const auto& [to, high] = anchors[next];
    const float share = static_cast<float>(rank.steps() - from) / static_cast<float>(to - from);
    const auto visits = static_cast<double>(low.visits);
    return {
        .visits = std::llround(visits * std::pow(static_cast<double>(high.visits) / visits, share)),
        .temperature = std::lerp(low.temperature, high.temperature, share),
        .least_merit = std::lerp(low.least_merit, high.least_merit, share),
        .blend = {std::lerp(low.blend.network, high.blend.network, share),
                  std::lerp(low.blend.patterns, high.blend.patterns, share)}};
}

void Skill::restrain(Task& task) const {
    task.blend = blend;
    task.reads_fights = false;
    task.visits = std::min(visits, task.visits.value_or(visits));
}

const Candidate* Skill::draw(const Snapshot& snapshot, Random& random) const {
    if (temperature <= 0 || snapshot.candidates.front().move.is_pass()) return nullptr;
    const std::vector<double> all = odds(snapshot);
    return draw_by(snapshot, random,
                   [&](const Candidate& each) { return all[&each - snapshot.candidates.data()]; });
}

std::vector<double> Skill::odds(const Snapshot& snapshot) const {
    std::vector<double> all(snapshot.candidates.size());
    all.front() = 1;
    if (temperature <= 0 || snapshot.candidates.front().move.is_pass()) return all;
    const double most = merit_of(std::ranges::max(snapshot.candidates, {}, merit_of));
    std::ranges::transform(snapshot.candidates, all.begin(), [&](const Candidate& candidate) {
        const double share = merit_of(candidate) / most;
        return share >= least_merit ? std::pow(share, 1 / temperature) : 0;
    });
    return all;
}

const Candidate& vary_opening(const Game& game, const Snapshot& snapshot, Random& random) {
    const Candidate& best = snapshot.candidates.front();
    const int stones = stones_played(game, Color::Black) + stones_played(game, Color::White);
    if (4 * stones * stones >= game.size().area()) return best;
    const Candidate* drawn = draw_by(snapshot, random, [&](const Candidate& each) {
        const bool is_as_good = each.visits > best.visits / kLeastShareOfVisits &&
                                each.win_rate >= best.win_rate - kAsGoodWinRate &&
                                each.score_lead >= best.score_lead - kAsGoodPoints;
        return is_as_good && !each.move.is_pass() ? std::sqrt(each.visits) : 0;
    });
    return drawn != nullptr ? *drawn : best;
}

}  // namespace hayago::playout
