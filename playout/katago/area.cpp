// Benson's algorithm as in engine/rules/benson.cpp, but on bitboards, since it runs at every
// evaluation, and with KataGo's idea of territory.

#include "playout/katago/area.hpp"

#include <algorithm>
#include <vector>

namespace hayago::playout::katago {
namespace {

struct Claim {
    Points sure;    ///< Pass-alive, whatever stands on it.
    Points likely;  ///< Empty regions within walls that may fall.
};

Claim claim_of(const Stones& stones, Color color, Suicide suicide) {
    const Points& own = stones.of[color];
    const Points& enemy = stones.of[opponent(color)];
    if (!own.any()) return {};
    const Points near = own.neighbors();

    struct Enclosure {
        Points points;
        Points to_fill;  ///< It is vital to a chain that touches all of these.
    };
    std::vector<Enclosure> enclosures;
    std::vector<Enclosure> eyes;
    for_each_part(stones.empty | enemy, stones.empty, [&](const Points& points) {
        enclosures.push_back({points, suicide == Suicide::Allowed ? points : points - enemy});
        if (!(enclosures.back().to_fill - near).any()) eyes.push_back(enclosures.back());
    });

    Points standing = own.only_if(eyes.size() >= 2);
    for (Points before; standing != before;) {
        before = standing;
        for_each_part(before, before, [&](const Points& chain) {
            const Points around = chain.neighbors();
            const auto is_vital = [&](const Enclosure& eye) {
                return !(eye.to_fill - around).any();
            };
            if (std::ranges::count_if(eyes, is_vital) >= 2) return;
            standing -= chain;
            std::erase_if(eyes, [&](const Enclosure& eye) { return (eye.points & around).any(); });
        });
    }

    Claim claim{.sure = standing, .likely{}};
    const Points breached = (own - standing).neighbors();
    for (const auto& [points, to_fill] : enclosures) {
        const bool is_empty = !(points & enemy).any();
        if (!(points & breached).any() && (is_empty || (points - near).count() <= 1)) {
            claim.sure |= points;
        } else if (is_empty) {
            claim.likely |= points;
        }
    }
    return claim;
}

}  // namespace

ByColor<Points> area_of(const Stones& stones, Suicide suicide, Tax tax) {
    const ByColor<Claim> claims{
        {claim_of(stones, Color::Black, suicide), claim_of(stones, Color::White, suicide)}};
    ByColor<Points> area;
    for (const Color color : {Color::Black, Color::White}) {
        area[color] = (claims[color].sure | claims[color].likely | stones.of[color]) -
                      claims[opponent(color)].sure;
    }
    if (tax == Tax::None) return area;

    const Points neutral = stones.empty - area[Color::Black] - area[Color::White];
    for (const Color color : {Color::Black, Color::White}) {
        Points unsafe = neutral.neighbors();
        for_each_part(stones.of[color], area[color], [&](const Points& chain) {
            unsafe |= chain.only_if(stones.liberties(chain).count() == 1);
        });
        area[color] -= (unsafe & area[color]).flooded(area[color]) - stones.of[color];
    }
    return area;
}

}  // namespace hayago::playout::katago
