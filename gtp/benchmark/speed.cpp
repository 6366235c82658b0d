#include "gtp/benchmark/speed.hpp"

#include <atomic>
#include <utility>
#include <vector>

#include "engine/board/zobrist.hpp"
#include "playout/kernel/factory.hpp"
#include "playout/player/searches.hpp"

namespace hayago::gtp {

using playout::Search;

Game middle_game(int side) {
    Game game{Size{side}};
    Search search = playout::make_search({.use_network = false});
    while (std::ssize(game.moves()) < game.size().area() / 3) {
        search.run(game, {.to_move = game.to_move(), .playouts = 0}, [] { return true; });
        game.play(search.snapshot().candidates.front().move);
    }
    return game;
}

double playout_rate(const Game& game, const Settings& settings, Seconds time) {
    const playout::Factory factory{settings};
    const auto simulator = factory.make_simulator(game.size(), settings.seed);
    simulator->set_root({game.board(), game.to_move(), game.moves()});
    std::vector<playout::Playout> batch(simulator->batch_size());
    double playouts = 0;
    const Seconds start = steady_time();
    do {
        play_from_root(*simulator, batch);
        playouts += simulator->batch_size();
    } while (steady_time() - start < time);
    return playouts / (steady_time() - start).count();
}

Search fresh_search(const Game& game, Settings settings) {
    static std::atomic<std::uint64_t> searches = 0;
    settings.seed += ++searches;
    Search search = playout::make_search(settings);
    search.run(game, {.to_move = game.to_move()}, [] { return false; });  // Loads the weights.
    return search;
}

double search_rate(const Game& game, const Settings& settings, Seconds time) {
    Search search = fresh_search(game, settings);
    const Seconds start = steady_time();
    search.run(game, {.to_move = game.to_move()},
               [&] { return steady_time() - start < time || search.progress().visits == 0; });
    const Seconds spent = steady_time() - start;
    // A visit that meets a known position evaluates none.
    const Snapshot snapshot = search.snapshot();
    return static_cast<double>(settings.use_network ? snapshot.nodes - 1 : snapshot.playouts) /
           spent.count();
}

double katago_rate(Game game, const Settings& settings, Seconds time) {
    // A komi of its own keeps it from finding anything in the network's cache.
    static std::atomic<int> searches = 0;
    game.set_komi(game.komi() + 1e-4 * ++searches);
    Search search = playout::make_search(settings);
    const Seconds start = steady_time();
    // An evaluation may be long, so the count ends as one does.
    std::int64_t visits = 0;
    search.run(game, {.to_move = game.to_move(), .reads_fights = false}, [&] {
        const std::int64_t before = std::exchange(visits, search.progress().visits);
        return visits == before || steady_time() - start < time;
    });
    return static_cast<double>(search.snapshot().nodes) / (steady_time() - start).count();
}

std::uint32_t signature(Settings settings) {
    settings = {.kernel = settings.kernel,
                .tuning = settings.tuning,
                .weights = settings.weights,
                .network = playout::with_own_network(settings).network};
    std::uint64_t hash = 0;
    const auto add_search = [&](const Game& game, int visits_times_area) {
        Search search = playout::make_search(settings);
        const int visits = visits_times_area / game.size().area();
        search.run(game, {.to_move = game.to_move(), .visits = visits}, [] { return true; });
        for (const Candidate& candidate : search.snapshot().candidates) {
            hash = scramble(hash + static_cast<std::uint64_t>(candidate.visits));
        }
    };
    for (const int side : {9, 13, 19}) {
        const Game game = middle_game(side);
        for (const Policy policy : kPolicies) {
            settings.policy = policy;
            settings.use_network = false;
            add_search(game, 100'000);
        }
        settings.policy = Policy::Learned;
        settings.use_network = true;
        add_search(game, 25'000);
    }
    return static_cast<std::uint32_t>(hash);
}

}  // namespace hayago::gtp
