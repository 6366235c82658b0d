#include "playout/life/enclaves.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/board/components.hpp"
#include "playout/life/estimates.hpp"
#include "playout/life/seki.hpp"

namespace hayago::playout {
namespace {

constexpr float kFirmSurvival = 0.45F;
constexpr float kLikelySurvival = 0.2F;
constexpr float kHopelessSurvival = -0.4F;
constexpr float kOpponentsSpace = -0.2F;
constexpr std::size_t kLargestEye = 12;

bool stands_firm(const ChainEstimate& estimate, float firmness = kFirmSurvival) {
    return !estimate.is_dead && (estimate.is_proven || estimate.survival >= firmness);
}

bool has_hope(const ChainEstimate& estimate) {
    return !estimate.is_proven && estimate.survival > kHopelessSurvival;
}

/// A playout's first move is not drawn to an atari, so it often fails to connect such stones.
void spare_stones_on_borders(LifeEstimates& estimates) {
    for (ChainEstimate& estimate : estimates.chains()) {
        const auto is_living_friend = [&](const ChainEstimate* other) {
            return other->chain.color == estimate.chain.color && !other->is_dead;
        };
        if (estimate.is_dead && has_hope(estimate)) {
            estimate.is_dead =
                std::ranges::none_of(estimates.around(estimate.chain.liberties), is_living_friend);
        }
    }
}

/// `enclave` is bounded by the opponent's firm stones.
void settle_enclave(LifeEstimates& estimates, Color color, const Component& enclave,
                    float firmness) {
    // The board as the stones inside would have it: all else that is in doubt has been captured.
    Grid<std::optional<Color>> hoped_for = estimates.living_stones();
    std::vector<Point> stones;
    std::vector<Point> space;
    for (const Point point : enclave.points) {
        const ChainEstimate* estimate = estimates.at(point);
        const bool is_ours = estimate != nullptr && estimate->chain.color == color;
        if (is_ours && stands_firm(*estimate, firmness)) return;
        const bool stays = is_ours && has_hope(*estimate);
        (stays ? stones : space).push_back(point);
        hoped_for[point] = stays ? std::optional{color} : std::nullopt;
    }
    const bool is_walled_in = enclave.border.size() >= stones.size() / 2 + 2;
    if (stones.empty() || !is_walled_in) return;

    const auto owned = [&](const std::vector<Point>& points) {
        return sign_for(color) * mean_over(points, estimates.ownership());
    };
    if (!has_room_for_two_eyes(hoped_for, color, enclave.points)) {
        if (owned(space) > kOpponentsSpace) return;
        for (const Point stone : stones) estimates.at(stone)->is_dead = true;
    } else if (owned(stones) < 0 && 2 * std::ssize(enclave.points) < estimates.size().area()) {
        for (const Point point : enclave.points) {
            ChainEstimate* estimate = estimates.at(point);
            if (estimate != nullptr && !estimate->is_proven) estimate->is_dead = !hoped_for[point];
        }
    }
}

void settle_enclaves_of(LifeEstimates& estimates, Color color, float firmness) {
    const auto is_inside = [&](Point point) {
        const ChainEstimate* estimate = estimates.at(point);
        return estimate == nullptr || estimate->chain.color == color ||
               !stands_firm(*estimate, firmness);
    };
    for (const Component& enclave : components(estimates.size(), is_inside)) {
        settle_enclave(estimates, color, enclave, firmness);
    }
}

/// A group and the stones in its eye share one fate in playouts, so both may come out near even.
/// They cannot both live, and the group has been let stand.
void clear_eyes(LifeEstimates& estimates, Color color) {
    const Grid<std::optional<Color>> living = estimates.living_stones();
    const auto is_inside = [&](Point point) { return living[point] != opponent(color); };
    for (const Component& eye : components(estimates.size(), is_inside)) {
        std::vector<Point> stones = eye.points;
        std::erase_if(stones, [&](Point point) { return !living[point]; });
        const bool is_in_doubt = std::ranges::none_of(stones, [&](Point stone) {
            return stands_firm(*estimates.at(stone)) || estimates.at(stone)->is_in_standoff;
        });
        const bool is_lost_in_it =
            2 * stones.size() < eye.points.size() && eye.points.size() <= kLargestEye;
        if (!is_in_doubt || !is_lost_in_it || has_room_for_two_eyes(living, color, eye.points)) {
            continue;
        }
        for (const Point stone : stones) estimates.at(stone)->is_dead = true;
    }
}

}  // namespace

void settle_enclaves(LifeEstimates& estimates) {
    spare_stones_on_borders(estimates);
    for (const Color color : {Color::Black, Color::White}) {
        // Stones in an enclave weaken its wall, so the weakest are tried against weaker walls too.
        settle_enclaves_of(estimates, color, kFirmSurvival);
        settle_enclaves_of(estimates, color, kLikelySurvival);
    }
    for (const Color color : {Color::Black, Color::White}) clear_eyes(estimates, color);
}

}  // namespace hayago::playout
