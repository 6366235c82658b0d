#include <algorithm>
#include <thread>

#include <benchmark/benchmark.h>

#include <hayago/clock.hpp>

#include "gtp/benchmark/speed.hpp"

namespace hayago::bench {
namespace {

/// The playouts of each search, times the board's area. About half a second's worth.
constexpr std::int64_t kSearchEffort = 2'500'000;

struct Workload {
    bool from_middle = false;
    std::int64_t effort = kSearchEffort;
    Settings settings{.use_network = false};
};

void search_from(benchmark::State& state, Workload work) {
    const auto side = static_cast<int>(state.range(0));
    const Game game = work.from_middle ? gtp::middle_game(side) : Game{Size{side}};
    work.settings.threads = static_cast<int>(state.range(1));
    const std::int64_t playouts = work.settings.threads * work.effort / game.size().area();
    playout::Search search = gtp::fresh_search(game, work.settings);
    const Seconds start = steady_time();
    for ([[maybe_unused]] auto _ : state) {
        search.run(game, {.to_move = game.to_move(), .playouts = playouts}, [] { return true; });
        search.forget();
        if (work.settings.use_network) search = gtp::fresh_search(game, work.settings);
    }
    // By the wall clock. UseRealTime would do that too, but adds a suffix to the name.
    const Seconds seconds = steady_time() - start;
    state.counters["playouts_per_second"] =
        static_cast<double>(playouts * state.iterations()) / seconds.count();
}

void add_searches(const char* name, const Workload& work) {
    const auto cores = static_cast<std::int64_t>(std::max(std::thread::hardware_concurrency(), 1U));
    auto* suite = benchmark::RegisterBenchmark(name, search_from, work);
    suite->ArgNames({"", "threads"})->Unit(benchmark::kMillisecond);
    for (const int side : {9, 13, 19}) {
        for (std::int64_t threads = 1; threads <= cores; threads *= 2) suite->Args({side, threads});
    }
}

const bool kSearchSuites = [] {
    add_searches("search", {});
    add_searches("middle/search", {.from_middle = true});
    add_searches("long/search", {.from_middle = true, .effort = 10 * kSearchEffort});
    add_searches("capped/search", {.from_middle = true,
                                   .effort = 3 * kSearchEffort,
                                   .settings = {.memory_mib = 1, .use_network = false}});
    add_searches("uniform/search", {.settings = {.policy = Policy::Uniform, .use_network = false}});
    add_searches(
        "middle/uniform/search",
        {.from_middle = true, .settings = {.policy = Policy::Uniform, .use_network = false}});
    constexpr std::int64_t kNetworkEffort = kSearchEffort / 8;
    add_searches("network/search", {.from_middle = true, .effort = kNetworkEffort, .settings = {}});
    add_searches("network/long/search",
                 {.from_middle = true, .effort = 10 * kNetworkEffort, .settings = {}});
    add_searches(
        "network/capped/search",
        {.from_middle = true, .effort = 10 * kNetworkEffort, .settings = {.memory_mib = 1}});
    return true;
}();

}  // namespace
}  // namespace hayago::bench
