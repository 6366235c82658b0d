#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/suites/middle_game.hpp"
#include "playout/model/model.hpp"
#include "playout/prior/prior.hpp"

namespace hayago::bench {
namespace {

using benchmark::Counter;
using playout::Playout;
using playout::Policy;

playout::Position position_of(const Game& game) {
    return {game.board(), game.to_move(), game.moves()};
}

/// Runs the simulator just as a search does, a full batch at a time.
void play_out(benchmark::State& state, const Game& game, const playout::Settings& settings) {
    const playout::Model model{settings};
    const auto simulator = model.make_simulator(game.size(), settings.seed);
    simulator->set_root(position_of(game));
    std::vector<Playout> batch(simulator->batch_size());
    double moves = 0;
    double margins = 0;
    while (state.KeepRunningBatch(std::ssize(batch))) {
        for (Playout& playout : batch) playout.moves.clear();
        simulator->run(batch);
        for (const Playout& playout : batch) {
            moves += static_cast<double>(playout.moves.size());
            margins += playout.margin;
        }
    }
    state.counters["playouts_per_second"] = Counter{1, Counter::kIsIterationInvariantRate};
    state.counters["moves_per_playout"] = Counter{moves, Counter::kAvgIterations};
    state.counters["mean_score"] = Counter{margins, Counter::kAvgIterations};
}

int side_of(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

void from_empty(benchmark::State& state, const playout::Settings& settings) {
    play_out(state, Game{Size{side_of(state)}}, settings);
}

void from_middle(benchmark::State& state, const playout::Settings& settings) {
    play_out(state, middle_game(side_of(state)), settings);
}

void rate_moves(benchmark::State& state) {
    const Game game = middle_game(side_of(state));
    const playout::Model model{{}};
    const auto surveyor = model.make_surveyor(game.size());
    surveyor->set_root(position_of(game));
    playout::Prior prior{model.prior()};
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(prior.rate(*surveyor).data());
}

template <class... Args>
void add_suite(const std::string& name, Args... args) {
    benchmark::RegisterBenchmark(name.c_str(), args...)->Arg(9)->Arg(13)->Arg(19);
}

const bool kPlayoutSuites = [] {
    const std::array policies{std::pair{"uniform", Policy::Uniform},
                              std::pair{"learned", Policy::Learned}};
    for (const auto& [name, policy] : policies) {
        playout::Settings settings{.policy = policy};
        add_suite(std::string{"playout/"} + name, from_empty, settings);
        add_suite(std::string{"middle/playout/"} + name, from_middle, settings);
        for (const playout::KernelName kernel : playout::available_kernels()) {
            settings.kernel = kernel;
            add_suite("kernel/" + std::string{to_string(kernel)} + "/" + name, from_empty,
                      settings);
        }
    }
    add_suite("prior", rate_moves);
    return true;
}();

}  // namespace
}  // namespace hayago::bench
