#include "playout/life/local_fight.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

#include "playout/life/estimates.hpp"

namespace hayago::playout {
namespace {

constexpr std::size_t kMostEmptyPoints = 13;
constexpr std::ptrdiff_t kFewLiberties = 3;
constexpr std::size_t kLargestDeadShape = 6;  // Capturing more stones than this makes two eyes.
constexpr float kHostileOwnership = -0.5F;

constexpr std::size_t kMostPointsInSiege = 15;
constexpr int kStepsAlongWall = 2;
constexpr float kBeyondWall = -0.2F;

std::ptrdiff_t liberties_outside(const std::vector<Point>& points, const Chain& chain) {
    return std::ranges::count_if(
        chain.liberties, [&](Point point) { return std::ranges::count(points, point) == 0; });
}

/// The empty points on which a fight is played.
class FightArea {
public:
    FightArea(const LifeEstimates& estimates, const ChainEstimate& target) : estimates_{estimates} {
        involve(target);
        flood_open_space();
        // Twice, as a besieger may gain liberties by connecting to one that is as short of them.
        for (int round = 0; round < 2; ++round) involve_besiegers(opponent(target.chain.color));
        involve_weak_bystanders();
    }

    [[nodiscard]] bool is_small() const { return points_.size() <= kMostEmptyPoints; }
    [[nodiscard]] const std::vector<Point>& points() const { return points_; }

private:
    [[nodiscard]] bool contains(Point point) const {
        return std::ranges::count(points_, point) > 0;
    }

    void add(Point point) {
        if (is_small() && !contains(point)) points_.push_back(point);
    }

    void involve(const ChainEstimate& estimate) {
        involved_.push_back(&estimate);
        stones_.insert(stones_.end(), estimate.chain.stones.begin(), estimate.chain.stones.end());
        for (const Point liberty : estimate.chain.liberties) add(liberty);
    }

    /// The chains that touch the fight, and are not yet part of it.
    [[nodiscard]] std::vector<const ChainEstimate*> bystanders() const {
        std::vector<Point> fight = points_;
        fight.insert(fight.end(), stones_.begin(), stones_.end());
        std::vector<const ChainEstimate*> found = estimates_.around(fight);
        std::erase_if(found, [&](const ChainEstimate* estimate) {
            return estimate->is_pass_alive || std::ranges::count(involved_, estimate) > 0;
        });
        return found;
    }

    void flood_open_space() {
        for (std::size_t next = 0; next < points_.size() && is_small(); ++next) {
            for (const Point neighbor : estimates_.size().neighbors(points_[next])) {
                if (estimates_.at(neighbor) == nullptr) add(neighbor);
            }
            if (next + 1 == points_.size()) involve_weak_bystanders();
        }
    }

    void involve_weak_bystanders() {
        for (std::size_t known = 0; known < involved_.size() && is_small();) {
            known = involved_.size();
            for (const ChainEstimate* estimate : bystanders()) {
                if (!estimate->is_secure()) involve(*estimate);
            }
        }
    }

    void involve_besiegers(Color attacker) {
        if (!is_small()) return;
        for (const ChainEstimate* estimate : bystanders()) {
            const std::ptrdiff_t outside = liberties_outside(points_, estimate->chain);
            const bool fits = points_.size() + outside <= kMostEmptyPoints;
            if (estimate->chain.color == attacker && outside <= kFewLiberties && fits) {
                involve(*estimate);
            }
        }
    }

    const LifeEstimates& estimates_;
    std::vector<Point> points_;
    std::vector<const ChainEstimate*> involved_;
    std::vector<Point> stones_;  ///< Those of the involved chains.
};

std::optional<Tsumego> cut_out(const LifeEstimates& estimates, const ChainEstimate& target,
                               const std::vector<Point>& points, Besiegers besiegers,
                               float hostile_ownership) {
    TsumegoBuilder builder{estimates.size(), target.chain.color};
    Tsumego::Nodes exposed = 0;
    for (const Point point : points) builder.add_point(point);
    for (const ChainEstimate* estimate : estimates.around(points)) {
        const Chain& chain = estimate->chain;
        const bool attacks = chain.color != target.chain.color;
        const bool is_spared = besiegers == Besiegers::Immortal && !estimate->is_dead && attacks;
        if (is_spared || estimate->is_pass_alive || liberties_outside(points, chain) > 0) continue;
        const bool is_large = chain.stones.size() > kLargestDeadShape;
        builder.add_chain(chain, is_large);
        if (exposed == 0 && is_large && attacks && !estimate->is_secure()) {
            exposed = builder.nodes()[chain.stones.front()];
        }
    }
    std::optional<Tsumego> tsumego =
        builder.build(target.chain.stones.front(), [&](Color color, Point point) {
            if (const ChainEstimate* wall = estimates.at(point)) return wall->chain.color == color;
            // Running into the opponent's territory is no escape.
            return sign_for(color) * estimates.ownership()[point] > hostile_ownership;
        });
    if (tsumego) tsumego->exposed = exposed;
    return tsumego;
}

}  // namespace

std::optional<Tsumego> isolate_fight(const LifeEstimates& estimates, const ChainEstimate& target,
                                     Besiegers besiegers) {
    const FightArea area{estimates, target};
    if (!area.is_small()) return std::nullopt;
    return cut_out(estimates, target, area.points(), besiegers, kHostileOwnership);
}

std::optional<Tsumego> isolate_siege(const LifeEstimates& estimates, const ChainEstimate& target) {
    const Color defender = target.chain.color;
    const auto touches = [&](Point point, Color color) {
        return std::ranges::any_of(estimates.around({&point, 1}), [&](const ChainEstimate* near) {
            return near->chain.color == color;
        });
    };
    // Each point has the count of steps that led to it along the wall.
    std::vector<Point> points = target.chain.liberties;
    std::vector<int> steps(points.size());
    for (std::size_t next = 0; next < points.size(); ++next) {
        std::vector<Point> reached;
        for (const Point neighbor : estimates.size().neighbors(points[next])) {
            const ChainEstimate* stone = estimates.at(neighbor);
            if (stone == nullptr) {
                reached.push_back(neighbor);
            } else if (stone->chain.color == defender ||
                       std::ssize(stone->chain.liberties) <= kFewLiberties) {
                std::ranges::copy(stone->chain.liberties, std::back_inserter(reached));
            }
        }
        for (const Point point : reached) {
            const bool is_inside = steps[next] == 0 && (touches(point, defender) ||
                                                        !touches(point, opponent(defender)));
            const int step = is_inside ? 0 : steps[next] + 1;
            if (step > kStepsAlongWall || std::ranges::count(points, point) > 0) continue;
            points.push_back(point);
            steps.push_back(step);
        }
        if (points.size() > kMostPointsInSiege) return std::nullopt;
    }
    return cut_out(estimates, target, points, Besiegers::Mortal, kBeyondWall);
}

}  // namespace hayago::playout
