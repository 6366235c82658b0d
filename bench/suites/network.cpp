#include <string>

#include <benchmark/benchmark.h>

#include "bench/suites/lines.hpp"
#include "gtp/benchmark/speed.hpp"
#include "playout/kernel/factory.hpp"

namespace hayago::bench {
namespace {

using playout::Factory;

benchmark::Counter per_second(double each_round) {
    return {each_round, benchmark::Counter::kIsIterationInvariantRate};
}

std::unique_ptr<playout::InputReader> reader_of_middle_game(const Factory& factory, int side) {
    const Game game = gtp::middle_game(side);
    auto reader = factory.make_input_reader(game.size(), 1);
    reader->set_root({game.board(), game.to_move(), game.moves()});
    return reader;
}

void forward_pass(benchmark::State& state, KernelName kernel) {
    const auto side = static_cast<int>(state.range(0));
    const Factory factory{{.kernel = kernel}};
    const playout::NetworkInputs inputs = reader_of_middle_game(factory, side)->read({}, {}, 1);
    const auto inference = factory.make_inference(Size{side});
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(inference->run(inputs).lead);
    const int filters = playout::built_in_network()->filters();
    state.counters["macs_per_second"] =
        per_second(filters * playout::products_in_tiles(Size{side}));
    state.counters["plain_macs_per_second"] =
        per_second(filters * playout::plain_products(Size{side}));
}

void peak(benchmark::State& state, KernelName kernel) {
    const auto run = playout::network_kernel(kernel).multiply_add_at_peak;
    std::int64_t products = 0;
    for ([[maybe_unused]] auto _ : state) products = run(10'000);
    state.counters["macs_per_second"] = per_second(static_cast<double>(products));
}

void read_inputs(benchmark::State& state) {
    const Factory factory{{}};
    const auto side = static_cast<int>(state.range(0));
    const auto reader = reader_of_middle_game(factory, side);
    const auto lines = likely_lines(factory, gtp::middle_game(side));
    std::size_t next = 0;
    const auto playouts = static_cast<int>(factory.tuning().leaf_playouts);
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(reader->read(lines[next++ % lines.size()], {}, playouts).bonus);
    }
}

void on_usual_boards(benchmark::internal::Benchmark* suite) {
    suite->Arg(9)->Arg(13)->Arg(19)->Unit(benchmark::kMicrosecond);
}

void add_kernel(const std::string& name, KernelName kernel) {
    on_usual_boards(benchmark::RegisterBenchmark(name.c_str(), forward_pass, kernel));
    benchmark::RegisterBenchmark((name + "/peak").c_str(), peak, kernel);
}

const bool kNetworkSuites = [] {
    add_kernel("network", best_kernel());
    on_usual_boards(benchmark::RegisterBenchmark("network/inputs", read_inputs));
    for (const KernelName kernel : available_kernels()) {
        add_kernel("kernel/" + std::string{to_string(kernel)} + "/network", kernel);
    }
    return true;
}();

}  // namespace
}  // namespace hayago::bench
