// The rules library, through its public interface.

#include <benchmark/benchmark.h>

#include <hayago/score.hpp>

#include "gtp/benchmark/speed.hpp"

namespace hayago::bench {
namespace {

Game sample_game(const benchmark::State& state) {
    return gtp::middle_game(static_cast<int>(state.range(0)));
}

void replay_on_board(benchmark::State& state) {
    const Game game = sample_game(state);
    while (state.KeepRunningBatch(std::ssize(game.moves()))) {
        Board board = game.start();
        for (const Move move : game.moves()) benchmark::DoNotOptimize(board.play(move));
    }
}

void replay_as_game(benchmark::State& state) {
    const Game game = sample_game(state);
    while (state.KeepRunningBatch(std::ssize(game.moves()))) {
        Game replay{game.size()};
        for (const Move move : game.moves()) benchmark::DoNotOptimize(replay.play(move));
    }
}

void copy_board(benchmark::State& state) {
    const Game game = sample_game(state);
    Board copy{game.size()};
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(copy = game.board());
}

void count_board(benchmark::State& state) {
    const Game game = sample_game(state);
    for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(count(game));
}

BENCHMARK(replay_on_board)->Name("board/move")->Arg(9)->Arg(13)->Arg(19);
BENCHMARK(copy_board)->Name("board/copy")->Arg(9)->Arg(13)->Arg(19);
BENCHMARK(replay_as_game)->Name("game/move")->Arg(9)->Arg(13)->Arg(19);
BENCHMARK(count_board)->Name("game/score")->Arg(9)->Arg(13)->Arg(19);

}  // namespace
}  // namespace hayago::bench
