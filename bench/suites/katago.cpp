// For the network that HAYAGO_KATAGO_NETWORK names. Without one, there are none of these.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <thread>

#include <benchmark/benchmark.h>

#include "gtp/benchmark/speed.hpp"
#include "gtp/network_file.hpp"

namespace hayago::bench {
namespace {

constexpr const char* kNetworkVariable = "HAYAGO_KATAGO_NETWORK";

void search_with_katago(benchmark::State& state, KernelName kernel) try {
    static const auto kNetwork = gtp::load_packed_network(std::getenv(kNetworkVariable));
    const Settings settings{
        .threads = static_cast<int>(state.range(1)), .kernel = kernel, .network = kNetwork};
    if (!settings.katago_network()) return state.SkipWithError("the network is not KataGo's");
    const Game game = gtp::middle_game(static_cast<int>(state.range(0)));
    double rates = 0;
    for ([[maybe_unused]] auto _ : state) rates += gtp::katago_rate(game, settings, Seconds{2});
    state.counters["evaluations_per_second"] = rates / static_cast<double>(state.iterations());
    state.SetLabel(settings.katago_network()->name);
} catch (const std::exception& error) {
    state.SkipWithError(error.what());
}

void add_katago_searches(const std::string& name, KernelName kernel, std::int64_t most_threads) {
    auto* suite = benchmark::RegisterBenchmark(name.c_str(), search_with_katago, kernel);
    suite->ArgNames({"", "threads"})->Unit(benchmark::kMillisecond);
    for (const int side : {9, 13, 19}) {
        for (std::int64_t threads = 1; threads <= most_threads; threads *= 2) {
            suite->Args({side, threads});
        }
    }
}

const bool kKataGoSuites = [] {
    if (std::getenv(kNetworkVariable) == nullptr) return false;
    add_katago_searches("katago/search", best_kernel(),
                        std::max(std::thread::hardware_concurrency(), 1U));
    for (const KernelName kernel : available_kernels()) {
        add_katago_searches("kernel/" + std::string{to_string(kernel)} + "/katago/search", kernel,
                            1);
    }
    return true;
}();

}  // namespace
}  // namespace hayago::bench
