#include "playout/ending/enclaves.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "engine/components.hpp"
#include "playout/ending/eyes.hpp"
#include "playout/ending/stones.hpp"

namespace hayago::playout {
namespace {

constexpr float kFirmSurvival = 0.45F;
constexpr float kLikelySurvival = 0.2F;
constexpr float kHopelessSurvival = -0.4F;
constexpr float kOpponentsSpace = -0.2F;
constexpr std::size_t kLargestEye = 12;

bool stands_firm(const Prospect& prospect, float firmness = kFirmSurvival) {
    return !prospect.is_dead && (prospect.is_proven || prospect.survival >= firmness);
}

bool has_hope(const Prospect& prospect) {
    return !prospect.is_proven && prospect.survival > kHopelessSurvival;
}

/// A playout's first move is not drawn to an atari, so it often fails to connect such stones.
void spare_stones_on_borders(Prospects& prospects) {
    for (Prospect& prospect : prospects.chains()) {
        const auto is_living_friend = [&](const Prospect* other) {
            return other->chain.color == prospect.chain.color && !other->is_dead;
        };
        if (prospect.is_dead && has_hope(prospect)) {
            prospect.is_dead =
                std::ranges::none_of(prospects.around(prospect.chain.liberties), is_living_friend);
        }
    }
}

/// `enclave` is bounded by the opponent's firm stones.
void settle_enclave(Prospects& prospects, Color color, const Component& enclave, float firmness) {
    // The board as the stones inside would have it: all else that is in doubt has been captured.
    Grid<std::optional<Color>> hoped_for = prospects.living_stones();
    std::vector<Point> stones;
    std::vector<Point> space;
    for (const Point point : enclave.points) {
        const Prospect* prospect = prospects.at(point);
        const bool is_ours = prospect != nullptr && prospect->chain.color == color;
        if (is_ours && stands_firm(*prospect, firmness)) return;
        const bool stays = is_ours && has_hope(*prospect);
        (stays ? stones : space).push_back(point);
        hoped_for[point] = stays ? std::optional{color} : std::nullopt;
    }
    const bool is_walled_in = enclave.border.size() >= stones.size() / 2 + 2;
    if (stones.empty() || !is_walled_in) return;

    const auto owned = [&](const std::vector<Point>& points) {
        return sign_for(color) * mean_over(points, prospects.ownership());
    };
    if (!has_room_for_two_eyes(hoped_for, color, enclave.points)) {
        if (owned(space) > kOpponentsSpace) return;
        for (const Point stone : stones) prospects.at(stone)->is_dead = true;
    } else if (owned(stones) < 0 && 2 * std::ssize(enclave.points) < prospects.size().area()) {
        for (const Point point : enclave.points) {
            Prospect* prospect = prospects.at(point);
            if (prospect != nullptr && !prospect->is_proven) prospect->is_dead = !hoped_for[point];
        }
    }
}

void settle_enclaves_of(Prospects& prospects, Color color, float firmness) {
    const auto is_inside = [&](Point point) {
        const Prospect* prospect = prospects.at(point);
        return prospect == nullptr || prospect->chain.color == color ||
               !stands_firm(*prospect, firmness);
    };
    for (const Component& enclave : components(prospects.size(), is_inside)) {
        settle_enclave(prospects, color, enclave, firmness);
    }
}

/// A group and the stones in its eye share one fate in playouts, so both may come out near even.
/// They cannot both live, and the group has been let stand.
void clear_eyes(Prospects& prospects, Color color) {
    const Grid<std::optional<Color>> living = prospects.living_stones();
    const auto is_inside = [&](Point point) { return living[point] != opponent(color); };
    for (const Component& eye : components(prospects.size(), is_inside)) {
        std::vector<Point> stones = eye.points;
        std::erase_if(stones, [&](Point point) { return !living[point]; });
        const bool is_in_doubt = std::ranges::none_of(stones, [&](Point stone) {
            return stands_firm(*prospects.at(stone)) || prospects.at(stone)->is_in_standoff;
        });
        const bool is_lost_in_it =
            2 * stones.size() < eye.points.size() && eye.points.size() <= kLargestEye;
        if (!is_in_doubt || !is_lost_in_it || has_room_for_two_eyes(living, color, eye.points)) {
            continue;
        }
        for (const Point stone : stones) prospects.at(stone)->is_dead = true;
    }
}

}  // namespace

void settle_enclaves(Prospects& prospects) {
    spare_stones_on_borders(prospects);
    for (const Color color : {Color::Black, Color::White}) {
        // Stones in an enclave weaken its wall, so the weakest are tried against weaker walls too.
        settle_enclaves_of(prospects, color, kFirmSurvival);
        settle_enclaves_of(prospects, color, kLikelySurvival);
    }
    for (const Color color : {Color::Black, Color::White}) clear_eyes(prospects, color);
}

}  // namespace hayago::playout
