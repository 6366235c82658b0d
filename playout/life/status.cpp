// Life and death is judged in steps, each mending a weakness of those before it.

#include "playout/life/status.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "playout/core/position.hpp"
#include "playout/life/counting.hpp"
#include "playout/life/enclaves.hpp"
#include "playout/life/estimates.hpp"
#include "playout/life/local_fight.hpp"
#include "playout/life/seki.hpp"
#include "playout/tactics/fight.hpp"
#include "playout/tactics/tsumego_solver.hpp"

namespace hayago::playout {
namespace {

constexpr int kPositionsPerTsumego = 40'000;
constexpr int kPositionsPerRace = 10'000;
constexpr int kPositionsPerSiege = 150'000;
constexpr float kPlainlyDead = -0.7F;
constexpr std::size_t kLargestSacrifice = 3;

/// Chains that are not secure, the largest first, since the budget may not last for all.
std::vector<ChainEstimate*> worth_reading(LifeEstimates& estimates) {
    std::vector<ChainEstimate*> found;
    for (ChainEstimate& estimate : estimates.chains()) {
        if (!estimate.is_proven && !estimate.is_secure()) found.push_back(&estimate);
    }
    std::ranges::stable_sort(found, std::greater{}, [](const ChainEstimate* estimate) {
        return estimate->chain.stones.size();
    });
    return found;
}

/// A few stones that may well be taken, but whose points their owner can expect to win back.
bool is_mere_sacrifice(const ChainEstimate& estimate) {
    return estimate.chain.stones.size() <= kLargestSacrifice && estimate.survival > 0;
}

/// Lets one reading spend no more than `most` of the budget.
Fate within_share(int& budget, int most, const std::function<Fate(int&)>& read) {
    int share = std::min(budget, most);
    budget -= share;
    const Fate fate = read(share);
    budget += share;
    return fate;
}

Fate read_within(const Tsumego& tsumego, Role first, int& budget, int most) {
    return within_share(budget, most, [&](int& share) {
        return TsumegoSolver{tsumego}.read(tsumego.start(first), share);
    });
}

/// Playouts never pass while a sacrifice is left to try, so they break small sekis, and they miss
/// kills that take a run of exact moves. Reading overrules them, unless the first move decides.
void read_small_fights(LifeEstimates& estimates, int& budget) {
    const auto fate_of = [&](const ChainEstimate& target, Role first, Besiegers besiegers) {
        const std::optional<Tsumego> tsumego = isolate_fight(estimates, target, besiegers);
        return tsumego ? read_within(*tsumego, first, budget, kPositionsPerTsumego) : Fate::Unknown;
    };
    const std::vector<ChainEstimate*> targets = worth_reading(estimates);
    for (ChainEstimate* target : targets) {
        const Fate attacked = fate_of(*target, Role::Attacker, Besiegers::Mortal);
        if (attacked == Fate::Safe) {
            target->is_dead = false;
            target->is_proven = true;
        } else if (attacked == Fate::Captured && !is_mere_sacrifice(*target)) {
            const Fate defended = fate_of(*target, Role::Defender, Besiegers::Mortal);
            target->is_unsettled = defended == Fate::Safe && !target->is_dead;
            target->is_proven = defended == Fate::Captured;
            target->is_dead |= target->is_proven;
        }
    }
    for (ChainEstimate* target : targets) {
        target->lives_by_seki =
            target->is_proven && !target->is_dead &&
            fate_of(*target, Role::Defender, Besiegers::Immortal) == Fate::Captured;
    }
}

/// Races between large chains have too many liberties to be small fights, but most are plain.
void read_races(const Board& board, LifeEstimates& estimates, int& budget) {
    const auto stands = [&](const Chain& wall) {
        return estimates.at(wall.stones.front())->is_secure();
    };
    for (Fight& fight : Fight::all_on(board)) {
        ChainEstimate& target = *estimates.at(fight.target().stones.front());
        if (target.is_proven || !std::ranges::all_of(fight.walls(), stands)) continue;
        const auto fate = [&](Color first) {
            return within_share(budget, kPositionsPerRace,
                                [&](int& share) { return fight.read(first, {}, share).fate; });
        };
        const Fate attacked = fate(opponent(target.chain.color));
        const Fate defended = attacked == Fate::Captured ? fate(target.chain.color) : attacked;
        if (defended == Fate::Unknown) continue;
        target.is_unsettled = attacked != defended;
        target.is_proven = attacked == defended;
        if (target.is_proven) target.is_dead = defended == Fate::Captured;
    }
}

/// An open wall proves little, but a group that cannot live or get past it, moving first, is dead.
void read_sieges(LifeEstimates& estimates, int& budget) {
    for (ChainEstimate* target : worth_reading(estimates)) {
        if (is_mere_sacrifice(*target) || target->survival < kPlainlyDead) continue;
        const std::optional<Tsumego> siege = isolate_siege(estimates, *target);
        if (siege && !isolate_fight(estimates, *target, Besiegers::Mortal) &&
            read_within(*siege, Role::Defender, budget, kPositionsPerSiege) == Fate::Captured) {
            target->is_dead = true;
            target->is_proven = true;
        }
    }
}

/// Stones that are given up to kill a group can be captured, but they are not dead.
void spare_killers(LifeEstimates& estimates) {
    const auto weight = [](const ChainEstimate& estimate) {
        return std::tuple{estimate.is_proven, estimate.chain.stones.size(), -estimate.survival};
    };
    std::vector<ChainEstimate*> dead;
    for (ChainEstimate& estimate : estimates.chains()) {
        if (estimate.is_dead) dead.push_back(&estimate);
    }
    std::ranges::stable_sort(dead, std::greater{},
                             [&](const ChainEstimate* p) { return weight(*p); });
    for (const ChainEstimate* victim : dead) {
        if (!victim->is_dead) continue;
        for (const ChainEstimate* neighbor : estimates.around(victim->chain.stones)) {
            if (neighbor != victim) estimates.at(neighbor->chain.stones.front())->is_dead = false;
        }
    }
}

/// The playouts' ownership, corrected where reading has shown them to be wrong.
Grid<float> corrected_ownership(const LifeEstimates& estimates, const Game& game,
                                const Marks& marks) {
    Grid<float> ownership = estimates.ownership();
    const Grid<std::optional<Color>> counted = owners(game, {.dead = marks.dead});
    const auto follow_count = [&](const std::vector<Point>& points) {
        for (const Point p : points) ownership[p] = counted[p] ? sign_for(*counted[p]) : 0;
    };
    for (const ChainEstimate& estimate : estimates.chains()) {
        if (estimate.is_proven) follow_count(estimate.chain.stones);
    }
    // With a chain that cannot be saved goes the space around it, and the stones that killed it.
    const auto is_surely_dead = [&](Point point) {
        const ChainEstimate* estimate = estimates.at(point);
        return estimate != nullptr && estimate->is_proven && estimate->is_dead;
    };
    const auto give_away = [&](const Chain& chain) {
        for (const auto* points : {&chain.stones, &chain.liberties}) {
            for (const Point point : *points) ownership[point] = -sign_for(chain.color);
        }
    };
    for (const Region& region : regions(Board{estimates.living_stones()})) {
        if (std::ranges::none_of(region.points, is_surely_dead)) continue;
        if (!region.owner) {
            for (const Point point : region.points) {
                if (is_surely_dead(point)) give_away(estimates.at(point)->chain);
            }
            continue;
        }
        follow_count(region.points);
        for (const ChainEstimate* killer : estimates.around(region.points)) {
            follow_count(killer->chain.stones);
        }
    }
    for (const Point stone : marks.seki) {
        follow_count(estimates.at(stone)->chain.stones);
        follow_count(estimates.at(stone)->chain.liberties);
    }
    return ownership;
}

/// Whether reading, or playouts where nothing was read, make a chain's fate hang on the next move.
bool has_chain_in_doubt(const LifeEstimates& estimates) {
    const auto is_at_stake = [&](Point stone) { return estimates.at_stake()[stone]; };
    return std::ranges::any_of(estimates.chains(), [&](const ChainEstimate& estimate) {
        return estimate.is_unsettled ||
               (!estimate.is_proven && std::ranges::all_of(estimate.chain.stones, is_at_stake));
    });
}

}  // namespace

Judgment judge(const Game& game, const Settings& settings, Effort effort) {
    const Suicide suicide = game.rules().suicide ? Suicide::Allowed : Suicide::Forbidden;
    LifeEstimates estimates{game.board(), suicide, effort.playouts, settings};
    int budget = effort.positions;
    read_small_fights(estimates, budget);
    read_races(game.board(), estimates, budget);
    read_sieges(estimates, budget);
    settle_enclaves(estimates);
    spare_killers(estimates);
    const Grid<bool> in_seki = stones_in_seki(estimates);

    Judgment judgment;
    for (const ChainEstimate& estimate : estimates.chains()) {
        const Point stone = estimate.chain.stones.front();
        const Status living = in_seki[stone] ? Status::Seki : Status::Alive;
        const Status status = estimate.is_dead ? Status::Dead : living;
        if (status == Status::Dead) judgment.marks.dead.push_back(stone);
        if (status == Status::Seki) judgment.marks.seki.push_back(stone);
        judgment.chains.push_back({.chain = estimate.chain, .status = status});
    }
    judgment.at_stake = estimates.at_stake();
    judgment.ownership = corrected_ownership(estimates, game, judgment.marks);

    if (game.rules().dead_stones_stay) {
        judgment.marks = {};
        for (JudgedChain& judged : judgment.chains) judged.status = Status::Alive;
    }
    add_count(game, judgment);
    judgment.is_finished &= !has_chain_in_doubt(estimates);
    return judgment;
}

}  // namespace hayago::playout
