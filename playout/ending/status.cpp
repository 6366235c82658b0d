// Life and death is judged in steps, each mending a weakness of those before it.

#include "playout/ending/status.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <tuple>

#include "playout/ending/arena.hpp"
#include "playout/ending/duel.hpp"
#include "playout/ending/enclaves.hpp"
#include "playout/ending/prospects.hpp"
#include "playout/ending/seki.hpp"
#include "playout/ending/stones.hpp"
#include "playout/history.hpp"

namespace hayago::playout {
namespace {

constexpr int kStatusPlayouts = 1024;
constexpr int kStatusPositions = 200'000;
constexpr int kHurry = 16;
constexpr std::size_t kLargestSacrifice = 3;

/// Chains that are not secure, the largest first, since the budget may not last for all.
std::vector<Prospect*> worth_reading(Prospects& prospects) {
    std::vector<Prospect*> found;
    for (Prospect& prospect : prospects.chains()) {
        if (!prospect.is_proven && !prospect.is_secure()) found.push_back(&prospect);
    }
    std::ranges::stable_sort(found, std::greater{}, [](const Prospect* prospect) {
        return prospect->chain.stones.size();
    });
    return found;
}

/// A few stones that may well be taken, but whose points their owner can expect to win back.
bool is_mere_sacrifice(const Prospect& prospect) {
    return prospect.chain.stones.size() <= kLargestSacrifice && prospect.survival > 0;
}

/// Playouts never pass while a sacrifice is left to try, so they break small sekis, and they miss
/// kills that take a run of exact moves. Reading overrules them, unless the first move decides.
void read_small_fights(Prospects& prospects, int budget) {
    const auto fate_of = [&](const Prospect& target, Role first, Besiegers besiegers) {
        const std::optional<Duel> duel = stage_duel(prospects, target, besiegers);
        return duel ? read_out(*duel, first, budget) : Fate::Unknown;
    };
    const std::vector<Prospect*> targets = worth_reading(prospects);
    for (Prospect* target : targets) {
        const Fate attacked = fate_of(*target, Role::Attacker, Besiegers::Mortal);
        if (attacked == Fate::Safe) {
            target->is_dead = false;
            target->is_proven = true;
        } else if (attacked == Fate::Captured && !is_mere_sacrifice(*target) &&
                   fate_of(*target, Role::Defender, Besiegers::Mortal) == Fate::Captured) {
            target->is_dead = true;
            target->is_proven = true;
        }
    }
    for (Prospect* target : targets) {
        target->lives_by_seki =
            target->is_proven && !target->is_dead &&
            fate_of(*target, Role::Defender, Besiegers::Immortal) == Fate::Captured;
    }
}

/// Stones that are given up to kill a group can be captured, but they are not dead.
void spare_killers(Prospects& prospects) {
    const auto weight = [](const Prospect& prospect) {
        return std::tuple{prospect.is_proven, prospect.chain.stones.size(), -prospect.survival};
    };
    std::vector<Prospect*> dead;
    for (Prospect& prospect : prospects.chains()) {
        if (prospect.is_dead) dead.push_back(&prospect);
    }
    std::ranges::stable_sort(dead, std::greater{}, [&](const Prospect* p) { return weight(*p); });
    for (const Prospect* victim : dead) {
        if (!victim->is_dead) continue;
        for (const Prospect* neighbor : prospects.around(victim->chain.stones)) {
            if (neighbor != victim) prospects.at(neighbor->chain.stones.front())->is_dead = false;
        }
    }
}

/// The playouts' ownership, corrected where reading has shown them to be wrong.
Grid<float> corrected_ownership(const Prospects& prospects, const Game& game, const Marks& marks) {
    Grid<float> ownership = prospects.ownership();
    const Grid<std::optional<Color>> counted = owners(game, {.dead = marks.dead});
    const auto follow_count = [&](const std::vector<Point>& points) {
        for (const Point p : points) ownership[p] = counted[p] ? sign_for(*counted[p]) : 0;
    };
    for (const Prospect& prospect : prospects.chains()) {
        if (prospect.is_proven) follow_count(prospect.chain.stones);
    }
    for (const Point stone : marks.seki) {
        follow_count(prospects.at(stone)->chain.stones);
        follow_count(prospects.at(stone)->chain.liberties);
    }
    return ownership;
}

double expected_margin(const Game& game, const Judgment& judgment) {
    const double area = std::accumulate(judgment.ownership.begin(), judgment.ownership.end(), 0.0);
    const double margin = area - game.komi() - game.handicap_bonus();
    if (game.rules().scoring == Scoring::Area) return margin;

    // Territory is area less one point for each stone played, and less the eyes in seki.
    const double seki_eyes =
        count(game, {.dead = judgment.marks.dead}).margin() - judgment.score.margin();
    return margin - black_surplus_of_stones(game) - seki_eyes;
}

}  // namespace

Judgment judge(const Game& game, const Settings& settings, Effort effort) {
    const int haste = effort == Effort::Full ? 1 : kHurry;
    const Suicide suicide = game.rules().suicide ? Suicide::Allowed : Suicide::Forbidden;
    Prospects prospects{game.board(), suicide, kStatusPlayouts / haste, settings};
    read_small_fights(prospects, kStatusPositions / haste);
    settle_enclaves(prospects);
    spare_killers(prospects);
    const Grid<bool> in_seki = stones_in_seki(prospects);

    Judgment judgment;
    for (const Prospect& prospect : prospects.chains()) {
        const Point stone = prospect.chain.stones.front();
        const Status living = in_seki[stone] ? Status::Seki : Status::Alive;
        const Status status = prospect.is_dead ? Status::Dead : living;
        if (status == Status::Dead) judgment.marks.dead.push_back(stone);
        if (status == Status::Seki) judgment.marks.seki.push_back(stone);
        judgment.chains.push_back({.chain = prospect.chain, .status = status});
    }
    judgment.at_stake = prospects.at_stake();
    judgment.ownership = corrected_ownership(prospects, game, judgment.marks);

    if (game.rules().dead_stones_stay) {
        judgment.marks = {};
        for (JudgedChain& judged : judgment.chains) judged.status = Status::Alive;
    }
    judgment.score = count(game, judgment.marks);
    judgment.expected_margin = expected_margin(game, judgment);
    return judgment;
}

}  // namespace hayago::playout
