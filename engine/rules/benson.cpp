// D. B. Benson, "Life in the Game of Go", 1976.
//
// The defender's chains cut the rest of the board into enclosures. An enclosure is vital to a
// chain if the attacker cannot fill it without leaving that chain a liberty. Chains with fewer
// than two vital enclosures fall, and take the enclosures they wall with them. The rest live.

#include <hayago/benson.hpp>

#include <algorithm>
#include <set>

#include "engine/board/components.hpp"

namespace hayago {
namespace {

using ChainNumbers = std::set<std::size_t>;

struct Enclosure {
    std::vector<Point> points;
    ChainNumbers walls;
    ChainNumbers vital_to;
    int room_for_eyes = 0;  ///< Points away from every wall that the attacker can have empty.
};

std::vector<Enclosure> enclosures_of(const Board& board, Color defender, Suicide suicide,
                                     const Grid<std::size_t>& chain_number) {
    const auto is_wall = [&](Point point) { return board.at(point) == defender; };
    std::vector<Enclosure> found;
    for (const Component& inside : components(board.size(), [&](Point p) { return !is_wall(p); })) {
        Enclosure& enclosure = found.emplace_back();
        enclosure.points = inside.points;
        for (const Point stone : inside.border) enclosure.walls.insert(chain_number[stone]);
        enclosure.vital_to = enclosure.walls;

        for (const Point point : inside.points) {
            // Only by suicide can the attacker clear a point that its own stone fills.
            if (board.at(point) && suicide == Suicide::Forbidden) continue;
            ChainNumbers touching;
            for (const Point neighbor : board.size().neighbors(point)) {
                if (is_wall(neighbor)) touching.insert(chain_number[neighbor]);
            }
            std::erase_if(enclosure.vital_to,
                          [&](auto chain) { return !touching.contains(chain); });
            if (touching.empty()) ++enclosure.room_for_eyes;
        }
    }
    return found;
}

}  // namespace

PassAlive pass_alive(const Board& board, Color color, Suicide suicide) {
    const std::vector<Component> chains =
        components(board.size(), [&](Point point) { return board.at(point) == color; });
    Grid<std::size_t> chain_number{board.size()};
    ChainNumbers standing;
    for (std::size_t chain = 0; chain < chains.size(); ++chain) {
        standing.insert(chain);
        for (const Point stone : chains[chain].points) chain_number[stone] = chain;
    }

    std::vector<Enclosure> enclosures = enclosures_of(board, color, suicide, chain_number);
    const auto lacks_two_eyes = [&](std::size_t chain) {
        return std::ranges::count_if(enclosures, [&](const Enclosure& enclosure) {
                   return enclosure.vital_to.contains(chain);
               }) < 2;
    };
    const auto is_breached = [&](const Enclosure& enclosure) {
        return !std::ranges::includes(standing, enclosure.walls);
    };
    while (std::erase_if(standing, lacks_two_eyes) > 0) std::erase_if(enclosures, is_breached);

    PassAlive alive;
    for (const std::size_t chain : standing) {
        alive.stones.insert(alive.stones.end(), chains[chain].points.begin(),
                            chains[chain].points.end());
    }
    for (const Enclosure& enclosure : enclosures) {
        if (enclosure.walls.empty() || enclosure.room_for_eyes >= 2) continue;
        alive.territory.insert(alive.territory.end(), enclosure.points.begin(),
                               enclosure.points.end());
    }
    sort_in_reading_order(alive.stones);
    sort_in_reading_order(alive.territory);
    return alive;
}

}  // namespace hayago
