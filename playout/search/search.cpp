#include "playout/search/search.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "playout/core/memory_reserve.hpp"
#include "playout/core/random.hpp"
#include "playout/core/thread_pool.hpp"
#include "playout/kernel/dispatch.hpp"

namespace hayago::playout {

class Search::State {
public:
    State(const Settings& settings, TreeSource make_tree)
        : settings_{settings}, make_tree_{std::move(make_tree)}, seeds_{settings.seed} {
        if (settings.threads < 1) throw std::invalid_argument{"a search needs a thread"};
        // These throw now what the first search would.
        static_cast<void>(tuning_of(settings));
        require_kernel(settings.kernel);
    }

    void start(const Game& game, const Task& task) {
        stop();
        move_tree_to(game, task);
        subject_.emplace(game, task);
        guarded([&] {
            for (const auto& worker : workers_) worker->start(*subject_);
            open_root();
        });
        is_running_ = true;
    }

    bool step() {
        const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds{1};
        guarded([&] {
            do {
                if (is_running_ && !tree_->prune_some()) work_a_round();
            } while (is_running_ && std::chrono::steady_clock::now() < end);
        });
        return is_running_;
    }

    void stop() {
        is_running_ = false;
        pause();
        for (const auto& worker : workers_) worker->give_up();
    }

    void pause() {
        helpers_are_working_ = false;
        guarded([&] { helpers_.pause(); });
        for (const auto& worker : workers_) worker->rest();
    }

    void forget() {
        stop();
        if (tree_) tree_->clear();
        subject_.reset();
    }

    [[nodiscard]] Progress progress() const {
        const Subject& searched = subject();
        Progress progress = tree_->progress(searched);
        progress.visits = tree_->visits() - visits_kept_;
        return progress;
    }

    [[nodiscard]] Snapshot snapshot() const {
        const Position& position = subject().root().position();
        Totals totals;
        for (const auto& worker : workers_) worker->add_to(totals);
        Snapshot snapshot{.to_move = position.to_move,
                          .candidates = tree_->candidates(subject()),
                          .visits = tree_->visits(),
                          .playouts = totals.leaves * workers_.front()->playouts_per_leaf(),
                          .nodes = is_root_open_ ? totals.nodes + 1 : 0,
                          .ownership = totals.ownership.for_mover(position),
                          .ownership_deviation = totals.ownership.deviation(position)};
        snapshot.win_rate = snapshot.candidates.front().win_rate;
        snapshot.score_lead = snapshot.candidates.front().score_lead;
        for (Candidate& candidate : snapshot.candidates) {
            const auto owned =
                totals.move_ownership.find(cell_of(position.layout, candidate.move).index());
            if (owned == totals.move_ownership.end()) continue;
            candidate.ownership = owned->second.for_mover(position);
            candidate.ownership_deviation = owned->second.deviation(position);
        }
        for (const auto [cell, prior] : avoided_) {
            snapshot.avoided.push_back(
                {.move = move_at(position.layout, position.to_move, cell), .prior = prior});
        }
        return snapshot;
    }

private:
    /// A tree this large starts afresh. With the next search's visits, it still fits 31 bits.
    static constexpr std::int64_t kMostVisitsKept = 1 << 29;
    static constexpr std::int64_t kMostVisits = 1'500'000'000;
    /// Each leaves room for what comes after it: the workers of a larger board, and the tree.
    static constexpr std::size_t kMebibytesLeftByThreads = 64;
    static constexpr std::size_t kMebibytesLeftByWorkers = 40;

    [[nodiscard]] const Subject& subject() const {
        if (!subject_) throw std::logic_error{"there has been no search"};
        return *subject_;
    }

    /// A worker that throws leaves its visits half made, so the tree is not used again.
    template <class Work>
    void guarded(Work work) {
        try {
            work();
        } catch (...) {
            is_sound_ = false;
            is_running_ = false;
            throw;
        }
    }

    void move_tree_to(const Game& game, const Task& task) {
        const bool may_keep = std::exchange(is_sound_, true) && subject_;
        const auto line = may_keep ? subject_->line_to(game, task) : std::nullopt;
        subject_.reset();
        if (size_ != game.size()) make_workers(game.size());
        for (const Cell cell : line.value_or(std::vector<Cell>{})) tree_->descend(cell);
        if (!line || tree_->visits() > kMostVisitsKept) tree_->clear();
    }

    void set_allowance(const Task& task) {
        std::int64_t visits = std::min(task.visits.value_or(kMostVisits), kMostVisits);
        if (task.total_visits) visits = std::min(visits, *task.total_visits - visits_kept_);
        // With no playouts at all, their limit must still end the search.
        const int each = std::max(workers_.front()->playouts_per_leaf(), 1);
        const std::int64_t leaves =
            task.playouts ? *task.playouts / each + int{*task.playouts % each > 0} : kMostVisits;
        allowance_.reset(std::max<std::int64_t>(visits, 0), std::max<std::int64_t>(leaves, 0));
    }

    void open_root() {
        avoided_ = workers_.front()->open_root();
        is_root_open_ = !workers_.front()->is_busy();
        visits_kept_ = tree_->visits();
        set_allowance(subject().task());
    }

    [[nodiscard]] bool is_any_busy() const {
        return std::ranges::any_of(workers_, [](const auto& worker) { return worker->is_busy(); });
    }

    void work_a_round() {
        if (!is_root_open_) return open_root();
        if (!std::exchange(helpers_are_working_, true)) helpers_.resume();
        const bool has_worked = workers_.front()->work(allowance_);
        const auto& is_enough = subject().task().is_enough;
        if (is_enough && is_enough(progress())) return stop();
        if (has_worked && !tree_->is_full()) return;
        if (is_any_busy()) {
            if (!has_worked) std::this_thread::sleep_for(std::chrono::microseconds{200});
            return;
        }
        pause();  // A helper may yet give visits back, or have begun a slow evaluation.
        if (is_any_busy()) return;
        is_running_ = !allowance_.is_spent();
        if (is_running_ && tree_->is_full()) tree_->start_pruning();
    }

    void make_workers(Size size) {
        size_.reset();
        workers_.clear();
        tree_.reset();
        tree_ = make_tree_(size);
        add_worker();
        if (settings_.threads > 1) add_helpers();
        size_ = size;
    }

    void add_worker() { workers_.push_back(tree_->make_worker(seeds_.next())); }

    void add_helpers() {
        // Threads start only once, since more stacks would take the room that was left.
        const bool starts_threads = helpers_.size() == 0;
        try {
            const MemoryReserve room{starts_threads ? kMebibytesLeftByThreads
                                                    : kMebibytesLeftByWorkers};
            while (room.is_granted() && std::ssize(workers_) < settings_.threads) {
                if (helpers_.size() < workers_.size()) {
                    if (!starts_threads) break;
                    helpers_.add_thread();
                }
                add_worker();
            }
        } catch (const std::system_error&) {  // Those that did start will do.
        } catch (const std::bad_alloc&) {
        }
        if (std::ssize(workers_) < settings_.threads && settings_.warn) {
            settings_.warn("only " + std::to_string(workers_.size()) + " of " +
                           std::to_string(settings_.threads) + " threads could be started");
        }
    }

    Settings settings_;
    TreeSource make_tree_;
    Random seeds_;
    std::optional<Size> size_;  ///< Of the tree and its workers.
    std::optional<Subject> subject_;
    std::unique_ptr<Tree> tree_;
    std::vector<std::unique_ptr<Worker>> workers_;  ///< The caller's, and then the helpers'.
    std::vector<RatedMove> avoided_;
    std::int64_t visits_kept_ = 0;
    bool is_root_open_ = false;
    bool is_running_ = false;
    bool is_sound_ = true;
    bool helpers_are_working_ = false;
    alignas(64) Allowance allowance_;
    /// Last, so that its threads end before anything that they use.
    alignas(64) ThreadPool helpers_{[this](std::size_t index) {
        return index + 1 < workers_.size() && workers_[index + 1]->work(allowance_);
    }};
};

Search::Search(const Settings& settings, TreeSource make_tree)
    : state_{std::make_unique<State>(settings, std::move(make_tree))} {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

void Search::start(const Game& game, const Task& task) { state_->start(game, task); }

bool Search::step() { return state_->step(); }

void Search::stop() { state_->stop(); }

void Search::pause() { state_->pause(); }

void Search::forget() { state_->forget(); }

void Search::run(const Game& game, const Task& task, const std::function<bool()>& keep_going) {
    start(game, task);
    try {
        while (keep_going()) {
            if (step()) continue;
            if (task.playouts || task.visits || task.total_visits || task.is_enough) break;
            // An open-ended search that has counted all it can rests until it is told to stop.
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    } catch (...) {
        stop();
        throw;
    }
    stop();
}

Progress Search::progress() const { return state_->progress(); }

Snapshot Search::snapshot() const { return state_->snapshot(); }

}  // namespace hayago::playout
