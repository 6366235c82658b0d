#include <algorithm>
#include <chrono>
#include <thread>

#include <benchmark/benchmark.h>

#include "bench/suites/middle_game.hpp"
#include "playout/search/search.hpp"

namespace hayago::bench {
namespace {

/// The playouts of each search, times the board's area. About half a second's worth.
constexpr std::int64_t kSearchEffort = 2'500'000;

void search_from(benchmark::State& state, bool middle, playout::Policy policy) {
    const auto side = static_cast<int>(state.range(0));
    const Game game = middle ? middle_game(side) : Game{Size{side}};
    const auto threads = static_cast<int>(state.range(1));
    const std::int64_t playouts = threads * kSearchEffort / game.size().area();
    playout::Search search{{.threads = threads, .policy = policy}};
    const auto run = [&](Color to_move, std::int64_t count) {
        search.run(game, {.to_move = to_move, .playouts = count}, [] { return true; });
    };
    run(opponent(game.to_move()), 0);  // Loads the weights.
    const auto start = std::chrono::steady_clock::now();
    for ([[maybe_unused]] auto _ : state) {
        run(game.to_move(), playouts);
        run(opponent(game.to_move()), 0);  // Drops the tree, so that each search starts afresh.
    }
    // By the wall clock. UseRealTime would do that too, but adds a suffix to the name.
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    state.counters["playouts_per_second"] =
        static_cast<double>(playouts * state.iterations()) / seconds.count();
}

void add_searches(const char* name, bool middle, playout::Policy policy) {
    const auto cores = static_cast<std::int64_t>(std::max(std::thread::hardware_concurrency(), 1U));
    auto* suite = benchmark::RegisterBenchmark(name, search_from, middle, policy);
    suite->ArgNames({"", "threads"})->Unit(benchmark::kMillisecond);
    for (const int side : {9, 13, 19}) {
        for (std::int64_t threads = 1; threads <= cores; threads *= 2) suite->Args({side, threads});
    }
}

const bool kSearchSuites = [] {
    add_searches("search", false, playout::Policy::Learned);
    add_searches("middle/search", true, playout::Policy::Learned);
    add_searches("uniform/search", false, playout::Policy::Uniform);
    return true;
}();

}  // namespace
}  // namespace hayago::bench
