#include <hayago/playouts.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>
#include <vector>

#include "engine/board/zobrist.hpp"
#include "playout/core/thread_pool.hpp"
#include "playout/evaluate/root.hpp"
#include "playout/kernel/factory.hpp"

namespace hayago {
namespace playout {
namespace {

/// The vector lanes take as long over one game as over a full set.
constexpr int kFewestForLanes = 8;

/// Whole numbers, so that it does not matter which thread played which game.
struct Endings {
    explicit Endings(const Position& root)
        : widest{2 * root.size.area()}, by_margin(2 * widest + 1), owners(root.layout.cells()) {}

    int widest;                           ///< No margin is as wide, even with the group tax.
    std::vector<std::int64_t> by_margin;  ///< From `-widest`.
    std::vector<std::int64_t> owners;     ///< By cell.
};

/// One thread's share. Playouts are dealt in numbered lots, each with a seed of its own.
class LotPlayer {
public:
    LotPlayer(const Root& root, std::unique_ptr<Simulator> simulator)
        : root_{&root}, simulator_{std::move(simulator)}, endings_{root.position()} {
        simulator_->set_root(root.position());
    }

    [[nodiscard]] int lot_size() const { return std::max(simulator_->batch_size(), 8); }
    [[nodiscard]] const Endings& endings() const { return endings_; }

    void play(std::uint64_t seed, std::size_t count) {
        lot_.resize(count);
        for (Playout& playout : lot_) playout.wants_owners = true;
        simulator_->reseed(seed);
        play_from_root(*simulator_, lot_);

        const std::size_t cells = endings_.owners.size();
        CellMap<std::int16_t> sums;  // A lot fits these, and they add quickly.
        for (const Playout& playout : lot_) {
            ++endings_.by_margin[endings_.widest + playout.margin + tax_on(playout)];
            std::transform(
                sums.begin(), sums.begin() + cells, playout.owners.begin(), sums.begin(),
                [](int sum, int owner) { return static_cast<std::int16_t>(sum + owner); });
        }
        for (std::size_t i = 0; i < cells; ++i) endings_.owners[i] += sums.begin()[i];
    }

private:
    [[nodiscard]] int tax_on(const Playout& playout) const {
        if (!root_->taxes_groups()) return 0;
        CellMap<float> ownership;
        std::copy_n(playout.owners.begin(), endings_.owners.size(), ownership.begin());
        return static_cast<int>(root_->tax_points(ownership));
    }

    const Root* root_;
    std::unique_ptr<Simulator> simulator_;
    std::vector<Playout> lot_;
    Endings endings_;
};

std::vector<LotPlayer> play_lots(const Root& root, std::int64_t count,
                                 const PlayoutOptions& options,
                                 const std::optional<Factory>& factory) {
    const Size size = root.position().size;
    std::vector<LotPlayer> players;
    const Kernel& code = kernel(options.kernel);
    const auto make_uniform =
        count < kFewestForLanes ? code.incremental_simulator : code.uniform_simulator;
    const auto add_player = [&] {
        players.emplace_back(root,
                             factory ? factory->make_simulator(size, 0) : make_uniform(size, 0));
    };
    add_player();
    const int lot_size = players.front().lot_size();
    const std::int64_t lots = (count - 1) / lot_size + 1;

    std::atomic<std::int64_t> next_lot = 0;
    const auto play_a_lot = [&](LotPlayer& player) {
        const std::int64_t lot = next_lot.fetch_add(1, std::memory_order_relaxed);
        if (lot >= lots) return false;
        player.play(scramble(options.seed) + lot, static_cast<std::size_t>(std::min<std::int64_t>(
                                                      lot_size, count - lot * lot_size)));
        return true;
    };
    {
        ThreadPool helpers{[&](std::size_t index) { return play_a_lot(players[index + 1]); }};
        try {
            while (std::ssize(players) < std::min<std::int64_t>(options.threads, lots)) {
                helpers.add_thread();
                add_player();
            }
        } catch (const std::system_error&) {  // Those that did start will do.
        }
        helpers.resume();
        while (play_a_lot(players.front())) {
            if (options.keep_playing && !options.keep_playing()) break;
        }
        helpers.pause();
    }
    return players;
}

}  // namespace
}  // namespace playout

PlayoutResults playouts(const Game& game, std::int64_t count, const PlayoutOptions& options) {
    if (count < 1) throw std::invalid_argument{"the count of playouts must be at least 1"};
    if (options.threads < 1) throw std::invalid_argument{"playouts need a thread"};
    std::optional<playout::Factory> factory;  // Uniform playouts need not load the weights.
    if (options.policy == Policy::Learned) factory.emplace(Settings{.kernel = options.kernel});
    const playout::Root root{game};
    const auto players = playout::play_lots(root, count, options, factory);
    const auto sum = [&](auto table, int index) {
        std::int64_t total = 0;
        for (const auto& player : players) total += (player.endings().*table)[index];
        return total;
    };

    PlayoutResults results{.ownership = Grid<float>{game.size()}};
    const int widest = players.front().endings().widest;
    std::int64_t played = 0;
    for (int i = 0; i <= 2 * widest; ++i) played += sum(&playout::Endings::by_margin, i);
    const auto share = [&](std::int64_t part) {
        return static_cast<double>(part) / static_cast<double>(played);
    };
    for (int on_board = -widest; on_board <= widest; ++on_board) {
        const std::int64_t games = sum(&playout::Endings::by_margin, widest + on_board);
        if (games == 0) continue;
        const double margin = root.lead(root.score({}, on_board));
        results.margins[margin] += games;
        results.mean_margin += margin * share(games);
        if (margin > 0) results.black_wins += games;
        if (margin < 0) results.white_wins += games;
    }
    results.draws = played - results.black_wins - results.white_wins;
    for (const Point point : game.size().points()) {
        const Cell cell = root.position().layout.cell(point);
        results.ownership[point] =
            static_cast<float>(share(sum(&playout::Endings::owners, cell.index())));
    }
    return results;
}

}  // namespace hayago
