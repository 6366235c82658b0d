#include "bench/match/equalize.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include <fmt/core.h>

#include "bench/match/statistics.hpp"

namespace hayago::match {
namespace {

constexpr std::size_t kMaxRounds = 6;
constexpr double kTolerance = 1.05;
// Far from the answer, one engine's time is mostly overhead or too short for the kernel's ticks.
constexpr double kMaxStep = 10;

// How many times more the dearer engine uses.
double imbalance(double ratio) { return ratio > 0 ? std::max(ratio, 1 / ratio) : HUGE_VAL; }

int scaled(int limit, double ratio) {
    const double wanted = std::round(limit / std::clamp(ratio, 1 / kMaxStep, kMaxStep));
    return static_cast<int>(std::clamp<double>(wanted, 1, Setup::kMaxLimit));
}

}  // namespace

double cpu_ratio(Results results, Side limited) {
    // A process that crashed may have taken its account with it.
    std::erase_if(results.games, [](const auto& game) { return is_forfeit(game.second.ending); });
    if (results.games.empty()) {
        throw std::runtime_error{"cannot equalize: every calibration game was forfeited"};
    }
    const double target = cpu_seconds_per_move(results, other(limited));
    if (target > 0) return cpu_seconds_per_move(results, limited) / target;
    throw std::runtime_error{
        fmt::format("cannot equalize: the {} engine uses too little CPU to measure",
                    to_string(other(limited)))};
}

int find_limit(int guess, const std::function<double(int limit)>& ratio_at,
               const ShowNote& show_note) {
    std::map<int, double> imbalances;
    for (int limit = guess; imbalances.size() < kMaxRounds && !imbalances.contains(limit);) {
        const double ratio = ratio_at(limit);
        show_note(
            fmt::format("Limit {} uses {:.2f} times the opponent's CPU a move.", limit, ratio));
        imbalances[limit] = imbalance(ratio);
        if (imbalance(ratio) <= kTolerance) break;
        limit = scaled(limit, ratio);
    }
    const auto [limit, gap] =
        *std::ranges::min_element(imbalances, {}, [](const auto& tried) { return tried.second; });
    show_note(fmt::format("Playing with limit {}{}.", limit,
                          gap <= kTolerance ? "" : ", the closest: none came within 5%"));
    return limit;
}

}  // namespace hayago::match
