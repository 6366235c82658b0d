#include "playout/tactics/fight.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <hayago/benson.hpp>
#include <hayago/score.hpp>

namespace hayago::playout {
namespace {

constexpr std::size_t kFewestStones = 5;
constexpr std::size_t kLargestDeadShape = 6;  // Capturing more stones than this makes two eyes.
constexpr std::size_t kLargestClosedRegion = 14;
constexpr std::size_t kMostEmptyPoints = 30;
constexpr std::size_t kFewLiberties = 2;

template <class Value>
bool contains(const std::vector<Value>& values, const Value& value) {
    return std::ranges::find(values, value) != values.end();
}

}  // namespace

/// A board's chains and regions, from which fights are cut.
class Fight::Finder {
public:
    explicit Finder(const Board& board)
        : size_{board.size()}, chains_{board.chains()}, regions_{regions(board)} {
        for (const Chain& chain : chains_) {
            for (const Point stone : chain.stones) chain_at_[stone] = &chain;
        }
        for (const Region& region : regions_) {
            if (region.points.size() > kLargestClosedRegion) continue;
            for (const Point point : region.points) closed_region_at_[point] = &region;
        }
        for (const Color color : {Color::Black, Color::White}) {
            for (const Point stone : pass_alive(board, color).stones) is_pass_alive_[stone] = true;
        }
    }

    [[nodiscard]] const std::vector<Chain>& chains() const { return chains_; }

    [[nodiscard]] std::optional<Fight> fight_for(Point stone) const {
        const Chain& target = *chain_at_[stone];
        if (!is_shut_in(target)) return std::nullopt;
        Cast cast{.involved = {&target}, .points = with_room_of(target, {})};
        for (std::size_t known = 0; known < cast.involved.size();) {
            known = cast.involved.size();
            involve_neighbors(cast);
        }
        if (cast.points.size() > kMostEmptyPoints) return std::nullopt;

        TsumegoBuilder builder{size_, target.color};
        for (const Point point : cast.points) builder.add_point(point);
        for (const Chain* chain : cast.involved) {
            builder.add_chain(*chain, chain == &target || is_rival(*chain, cast));
        }
        const auto favoring = [&](Color favored) {
            return TsumegoBuilder{builder}.build(stone, [&](Color color, Point point) {
                return color == (chain_at_[point] == nullptr ? favored : chain_at_[point]->color);
            });
        };
        const std::optional<Tsumego> for_defender = favoring(target.color);
        const std::optional<Tsumego> for_attacker = favoring(opponent(target.color));
        // Stones inside an eye can be captured, and kill for all that.
        if (!for_defender || !for_attacker ||
            (for_attacker->attacker.outlets & for_attacker->target) == 0) {
            return std::nullopt;
        }
        std::vector<Chain> walls;
        for (const Chain* wall : cast.walls) {
            if (!is_pass_alive_[wall->stones.front()]) walls.push_back(*wall);
        }
        return Fight{target, *for_defender, *for_attacker, builder.nodes(), std::move(walls)};
    }

private:
    /// What takes part in one fight. The target comes first.
    struct Cast {
        std::vector<const Chain*> involved;
        std::vector<Point> points;
        std::vector<const Chain*> walls{};
    };

    [[nodiscard]] bool is_shut_in(const Chain& chain) const {
        return !is_pass_alive_[chain.stones.front()] &&
               std::ranges::all_of(chain.liberties, [&](Point point) {
                   return closed_region_at_[point] != nullptr;
               });
    }

    /// Adds the chain's liberties, and the rest of their regions unless those are wide open.
    [[nodiscard]] std::vector<Point> with_room_of(const Chain& chain,
                                                  std::vector<Point> points) const {
        for (const Point liberty : chain.liberties) {
            if (contains(points, liberty)) continue;
            const Region* region = closed_region_at_[liberty];
            if (region == nullptr) {
                points.push_back(liberty);
            } else {
                points.insert(points.end(), region->points.begin(), region->points.end());
            }
        }
        return points;
    }

    [[nodiscard]] std::vector<const Chain*> chains_around(const std::vector<Point>& points) const {
        std::vector<const Chain*> found;
        for (const Point point : points) {
            for (const Point neighbor : size_.neighbors(point)) {
                const Chain* chain = chain_at_[neighbor];
                if (chain != nullptr && !contains(found, chain)) found.push_back(chain);
            }
        }
        return found;
    }

    /// A chain that touches the fight joins it if it could be captured there, and if there is room.
    void involve_neighbors(Cast& cast) const {
        std::vector<Point> fight = cast.points;
        for (const Chain* chain : cast.involved) {
            fight.insert(fight.end(), chain->stones.begin(), chain->stones.end());
        }
        cast.walls.clear();
        for (const Chain* chain : chains_around(fight)) {
            if (contains(cast.involved, chain)) continue;
            std::vector<Point> points = with_room_of(*chain, cast.points);
            const bool is_weak = !is_pass_alive_[chain->stones.front()] &&
                                 points.size() <= cast.points.size() + kFewLiberties;
            if (is_weak || (is_shut_in(*chain) && points.size() <= kMostEmptyPoints)) {
                cast.involved.push_back(chain);
                cast.points = std::move(points);
            } else {
                cast.walls.push_back(chain);
            }
        }
    }

    /// Whether capturing it would surely save the target, by two eyes or by a way out.
    [[nodiscard]] bool is_rival(const Chain& chain, const Cast& cast) const {
        const std::vector<const Chain*> enemies = chains_around(chain.stones);
        if (!contains(enemies, cast.involved.front())) return false;
        const auto is_wall = [&](const Chain* enemy) { return contains(cast.walls, enemy); };
        return chain.stones.size() > kLargestDeadShape ||
               (chain.stones.size() >= kFewestStones && std::ranges::any_of(enemies, is_wall));
    }

    Size size_;
    std::vector<Chain> chains_;
    std::vector<Region> regions_;
    Grid<const Chain*> chain_at_{size_};
    Grid<const Region*> closed_region_at_{size_};
    Grid<bool> is_pass_alive_{size_};
};

Fight::Fight(Chain target, const Tsumego& for_defender, const Tsumego& for_attacker,
             Grid<Tsumego::Nodes> nodes, std::vector<Chain> walls)
    : target_{std::move(target)},
      nodes_{std::move(nodes)},
      area_{nodes_.size().points()},
      walls_{std::move(walls)},
      killer_{for_defender, Role::Defender},
      survivor_{for_attacker, Role::Attacker} {
    std::erase_if(area_, [&](Point point) { return (nodes_[point] & ~for_defender.large) == 0; });
}

std::optional<Fight> Fight::for_chain(const Board& board, Point stone) {
    return Finder{board}.fight_for(stone);
}

std::vector<Fight> Fight::all_on(const Board& board) {
    const Finder finder{board};
    std::vector<Fight> fights;
    for (const Chain& chain : finder.chains()) {
        if (chain.stones.size() < kFewestStones) continue;
        if (auto fight = finder.fight_for(chain.stones.front())) {
            fights.push_back(std::move(*fight));
        }
    }
    std::ranges::stable_sort(fights, std::greater{},
                             [](const Fight& fight) { return fight.target_.stones.size(); });
    return fights;
}

Fight::Verdict Fight::read(Color first, std::span<const Cell> line, int& budget) {
    if (const auto verdict = prove(Fate::Captured, first, line, budget)) return *verdict;
    return prove(Fate::Safe, first, line, budget).value_or(Verdict{});
}

std::optional<Fight::Verdict> Fight::prove(Fate fate, Color first, std::span<const Cell> line,
                                           int& budget) {
    auto& [tsumego, solver] = fate == Fate::Captured ? killer_ : survivor_;
    const std::optional<Tsumego::Turn> turn = replay(tsumego, first, line);
    if (!turn || solver.read(*turn, budget) != fate) return std::nullopt;
    const bool mover_wins = (turn->role == Role::Attacker) == (fate == Fate::Captured);
    if (!mover_wins || solver.read(turn->after_pass(), budget) == fate) return Verdict{fate};

    const Tsumego::Nodes move = solver.winning_move(*turn);
    const auto point = std::ranges::find(area_, move, [&](Point each) { return nodes_[each]; });
    return Verdict{
        fate, point == area_.end() ? Cell::none() : Layout::holding(nodes_.size()).cell(*point)};
}

std::optional<Tsumego::Turn> Fight::replay(const Tsumego& tsumego, Color first,
                                           std::span<const Cell> line) const {
    const Layout layout = Layout::holding(nodes_.size());
    std::optional turn = tsumego.start(first == target_.color ? Role::Defender : Role::Attacker);
    for (const Cell cell : line) {
        // Once a large chain has gone, the graph no longer fits the board.
        if (!turn || (tsumego.large & tsumego.empty_in(*turn)) != 0) return std::nullopt;
        const Tsumego::Nodes move = cell.is_none() ? 0 : nodes_[layout.point(cell)];
        if ((move & ~tsumego.empty_in(*turn)) != 0) return std::nullopt;
        turn = move == 0 ? turn->after_pass() : tsumego.after(*turn, move);
    }
    return turn;
}

}  // namespace hayago::playout
