#include "playout/ending/arena.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <vector>

#include "playout/ending/stones.hpp"

namespace hayago::playout {
namespace {

constexpr std::size_t kMostEmptyPoints = 13;
constexpr std::ptrdiff_t kFewLiberties = 3;
constexpr std::size_t kLargestDeadShape = 6;  // Capturing more stones than this makes two eyes.
constexpr float kHostileOwnership = -0.5F;

/// The empty points on which a fight is played.
class Arena {
public:
    Arena(const Prospects& prospects, const Prospect& target) : prospects_{prospects} {
        involve(target);
        flood_open_space();
        // Twice, as a besieger may gain liberties by connecting to one that is as short of them.
        for (int round = 0; round < 2; ++round) involve_besiegers(opponent(target.chain.color));
        involve_weak_bystanders();
    }

    [[nodiscard]] bool is_small() const { return points_.size() <= kMostEmptyPoints; }
    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] std::ptrdiff_t liberties_outside(const Chain& chain) const {
        return std::ranges::count_if(chain.liberties, [&](Point p) { return !contains(p); });
    }

private:
    [[nodiscard]] bool contains(Point point) const {
        return std::ranges::count(points_, point) > 0;
    }

    void add(Point point) {
        if (is_small() && !contains(point)) points_.push_back(point);
    }

    void involve(const Prospect& prospect) {
        involved_.push_back(&prospect);
        stones_.insert(stones_.end(), prospect.chain.stones.begin(), prospect.chain.stones.end());
        for (const Point liberty : prospect.chain.liberties) add(liberty);
    }

    /// The chains that touch the fight, and are not yet part of it.
    [[nodiscard]] std::vector<const Prospect*> bystanders() const {
        std::vector<Point> fight = points_;
        fight.insert(fight.end(), stones_.begin(), stones_.end());
        std::vector<const Prospect*> found = prospects_.around(fight);
        std::erase_if(found, [&](const Prospect* prospect) {
            return prospect->is_pass_alive || std::ranges::count(involved_, prospect) > 0;
        });
        return found;
    }

    void flood_open_space() {
        for (std::size_t next = 0; next < points_.size() && is_small(); ++next) {
            for (const Point neighbor : prospects_.size().neighbors(points_[next])) {
                if (prospects_.at(neighbor) == nullptr) add(neighbor);
            }
            if (next + 1 == points_.size()) involve_weak_bystanders();
        }
    }

    void involve_weak_bystanders() {
        for (std::size_t known = 0; known < involved_.size() && is_small();) {
            known = involved_.size();
            for (const Prospect* prospect : bystanders()) {
                if (!prospect->is_secure()) involve(*prospect);
            }
        }
    }

    void involve_besiegers(Color attacker) {
        if (!is_small()) return;
        for (const Prospect* prospect : bystanders()) {
            const std::ptrdiff_t outside = liberties_outside(prospect->chain);
            const bool fits = points_.size() + outside <= kMostEmptyPoints;
            if (prospect->chain.color == attacker && outside <= kFewLiberties && fits) {
                involve(*prospect);
            }
        }
    }

    const Prospects& prospects_;
    std::vector<Point> points_;
    std::vector<const Prospect*> involved_;
    std::vector<Point> stones_;  ///< Those of the involved chains.
};

/// Numbers the nodes of a duel, and then joins them up.
class DuelBuilder {
public:
    DuelBuilder(const Prospects& prospects, Color defender)
        : prospects_{prospects}, defender_{defender}, node_at_{prospects.size()} {}

    void add_point(Point point) { node_at_[point] = new_node(); }

    void add_chain(const Prospect& prospect) {
        const Chain& chain = prospect.chain;
        const Duel::Nodes whole = chain.stones.size() > kLargestDeadShape ? new_node() : 0;
        duel_.large |= whole;
        if (duel_.exposed == 0 && chain.color != defender_ && !prospect.is_secure()) {
            duel_.exposed = whole;
        }
        for (const Point stone : chain.stones) {
            node_at_[stone] = whole != 0 ? whole : new_node();
            side(chain.color).stones |= node_at_[stone];
        }
    }

    [[nodiscard]] std::optional<Duel> build(Point target) {
        if (node_count_ > Duel::kMaxNodes) return std::nullopt;
        for (const Point point : prospects_.size().points()) {
            if (node_at_[point] == 0) continue;
            for (const Point neighbor : prospects_.size().neighbors(point)) join(point, neighbor);
        }
        duel_.target = node_at_[target];
        return duel_;
    }

private:
    Duel::Side& side(Color color) { return color == defender_ ? duel_.defender : duel_.attacker; }

    Duel::Nodes new_node() {
        const Duel::Nodes node = Duel::Nodes{1} << (node_count_++ % Duel::kMaxNodes);
        duel_.all |= node;
        return node;
    }

    void join(Point point, Point neighbor) {
        const Duel::Nodes node = node_at_[point];
        if (node_at_[neighbor] != 0) {
            duel_.neighbors.at(std::countr_zero(node)) |= node_at_[neighbor] & ~node;
        } else if (const Prospect* wall = prospects_.at(neighbor)) {
            side(wall->chain.color).outlets |= node;
        } else {
            // Running into the opponent's territory is no escape.
            for (const Color color : {Color::Black, Color::White}) {
                const float ownership = sign_for(color) * prospects_.ownership()[neighbor];
                if (ownership > kHostileOwnership) side(color).outlets |= node;
            }
        }
    }

    const Prospects& prospects_;
    Color defender_;
    Grid<Duel::Nodes> node_at_;
    int node_count_ = 0;
    Duel duel_;
};

}  // namespace

std::optional<Duel> stage_duel(const Prospects& prospects, const Prospect& target,
                               Besiegers besiegers) {
    const Arena arena{prospects, target};
    if (!arena.is_small()) return std::nullopt;

    DuelBuilder builder{prospects, target.chain.color};
    for (const Point point : arena.points()) builder.add_point(point);
    for (const Prospect* prospect : prospects.around(arena.points())) {
        const bool is_spared = besiegers == Besiegers::Immortal && !prospect->is_dead &&
                               prospect->chain.color != target.chain.color;
        if (!is_spared && !prospect->is_pass_alive &&
            arena.liberties_outside(prospect->chain) == 0) {
            builder.add_chain(*prospect);
        }
    }
    return builder.build(target.chain.stones.front());
}

}  // namespace hayago::playout
