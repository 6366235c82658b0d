#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <hayago/playouts.hpp>

#include "bench/reference/playout.hpp"
#include "bench/suites/lines.hpp"
#include "gtp/benchmark/speed.hpp"
#include "playout/kernel/factory.hpp"
#include "playout/prior/prior.hpp"

namespace hayago::bench {
namespace {

using benchmark::Counter;
using playout::Playout;

playout::Position position_of(const Game& game) {
    return {game.board(), game.to_move(), game.moves()};
}

void report_playouts(benchmark::State& state, double moves, double margins) {
    state.counters["playouts_per_second"] = Counter{1, Counter::kIsIterationInvariantRate};
    state.counters["moves_per_playout"] = Counter{moves, Counter::kAvgIterations};
    state.counters["mean_score"] = Counter{margins, Counter::kAvgIterations};
}

/// Runs the simulator just as a search does, a full batch at a time.
void play_out(benchmark::State& state, const Game& game, playout::Simulator& simulator) {
    simulator.set_root(position_of(game));
    std::vector<Playout> batch(simulator.batch_size());
    double moves = 0;
    double margins = 0;
    while (state.KeepRunningBatch(std::ssize(batch))) {
        play_from_root(simulator, batch);
        for (const Playout& playout : batch) {
            moves += static_cast<double>(playout.moves.size());
            margins += playout.margin;
        }
    }
    report_playouts(state, moves, margins);
}

void play_out(benchmark::State& state, const Game& game, const Settings& settings) {
    const playout::Factory factory{settings};
    play_out(state, game, *factory.make_simulator(game.size(), settings.seed));
}

int side_of(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

void from_empty(benchmark::State& state, const Settings& settings) {
    play_out(state, Game{Size{side_of(state)}}, settings);
}

void from_middle(benchmark::State& state, const Settings& settings) {
    play_out(state, gtp::middle_game(side_of(state)), settings);
}

void on_incremental_board(benchmark::State& state) {
    const Game game{Size{side_of(state)}};
    play_out(state, game, *playout::kernel(best_kernel()).incremental_simulator(game.size(), 1));
}

/// Calls of a tenth of a second or so, which also sum the ownership.
void through_the_library(benchmark::State& state) {
    const Game game{Size{side_of(state)}};
    const int count = 5'000'000 / game.size().area();
    for (std::uint64_t seed = 1; state.KeepRunningBatch(count); ++seed) {
        benchmark::DoNotOptimize(playouts(game, count, {.seed = seed}).black_wins);
    }
    state.counters["playouts_per_second"] = Counter{1, Counter::kIsIterationInvariantRate};
}

void on_reference_board(benchmark::State& state) {
    playout::Random random{1};
    double moves = 0;
    double margins = 0;
    for ([[maybe_unused]] auto _ : state) {
        ReferenceBoard board{Size{side_of(state)}};
        moves += play_to_the_end(board, random);
        margins += board.area(Color::Black) - board.area(Color::White);
    }
    report_playouts(state, moves, margins);
}

void rate_moves(benchmark::State& state) {
    const Game game = gtp::middle_game(side_of(state));
    const playout::Factory factory{{}};
    const auto board_reader = factory.make_board_reader(game.size());
    board_reader->set_root(position_of(game));
    playout::Prior prior{factory.prior()};
    const auto lines = likely_lines(factory, game);
    std::size_t next = 0;
    for ([[maybe_unused]] auto _ : state) {
        board_reader->go_to(lines[next++ % lines.size()]);
        benchmark::DoNotOptimize(prior.rate(*board_reader).data());
    }
}

template <class... Args>
void add_suite(const std::string& name, Args... args) {
    benchmark::RegisterBenchmark(name.c_str(), args...)->Arg(9)->Arg(13)->Arg(19);
}

const bool kPlayoutSuites = [] {
    for (const Policy policy : kPolicies) {
        const std::string name{to_string(policy)};
        Settings settings{.policy = policy};
        add_suite("playout/" + name, from_empty, settings);
        add_suite("middle/playout/" + name, from_middle, settings);
        for (const KernelName kernel : available_kernels()) {
            settings.kernel = kernel;
            add_suite("kernel/" + std::string{to_string(kernel)} + "/" + name, from_empty,
                      settings);
        }
    }
    add_suite("library/uniform", through_the_library);
    add_suite("incremental/uniform", on_incremental_board);
    add_suite("reference/uniform", on_reference_board);
    add_suite("prior", rate_moves);
    return true;
}();

}  // namespace
}  // namespace hayago::bench
