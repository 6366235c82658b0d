#include "playout/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include "playout/core/random.hpp"
#include "playout/search/thread_pool.hpp"
#include "playout/search/tree.hpp"
#include "playout/search/worker.hpp"

namespace hayago::playout {

class Search::State {
public:
    explicit State(const Settings& settings)
        : settings_{settings}, seeds_{settings.seed}, tree_{settings.memory_mib} {
        if (settings.threads < 1) throw std::invalid_argument{"a search needs a thread"};
        // These throw now what the first search would.
        static_cast<void>(tuning_of(settings));
        static_cast<void>(kernel(settings.kernel));
    }

    void start(const Game& game, const Task& task) {
        stop();
        const Evaluation evaluation =
            task.playouts_alone ? Evaluation::Playouts : evaluation_for(settings_, game.size());
        const bool has_workers =
            root_ && root_->position().size == game.size() && evaluation == evaluation_;
        root_.reset();
        evaluation_ = evaluation;
        if (!has_workers) make_workers(game.size());
        root_.emplace(game, task, uses_network() ? 0 : model_->tuning().score_weight);
        tree_.move_to(game, task);
        for (const auto& worker : workers_) worker->start(*root_, tree_.stem());
        if (!workers_.front()->complete_root()) {
            tree_.clear();
            if (!workers_.front()->complete_root()) throw std::bad_alloc{};
        }
        visits_kept_ = tree_.stem().visits();
        unclaimed_ = visits_for(task);
        if (task.total_visits &&
            visits_kept_ > 0) {  // It may leave few visits to be made, or none.
            const int fewest = uses_network() ? kFewestLooks : kFewestEndings;
            workers_.front()->sample_ownership(
                fewest - static_cast<int>(std::min<std::int64_t>(unclaimed_, fewest)));
        }
        is_running_ = true;
    }

    bool step() {
        if (!is_running_) return false;
        if (tree_.is_pruning()) {
            tree_.prune_some();
            return true;
        }
        if (!std::exchange(helpers_are_working_, true)) helpers_.resume();
        if (!work_a_shift(*workers_.front())) {
            stop();
        } else if (tree_.pool().ran_out() && unclaimed_ > 0) {
            leave_tree();
            tree_.start_pruning();
        }
        return is_running_;
    }

    void stop() {
        is_running_ = false;
        leave_tree();
    }

    void leave_tree() {
        helpers_are_working_ = false;
        helpers_.pause();
        for (const auto& worker : workers_) worker->finish();
    }

    void forget() {
        stop();
        tree_.clear();
    }

    [[nodiscard]] bool uses_network() const { return evaluation_ == Evaluation::Network; }

    [[nodiscard]] Progress progress() {
        Progress progress = progress_of(tree_.stem());
        progress.visits = tree_.stem().visits() - visits_kept_;
        return progress;
    }

    [[nodiscard]] Snapshot snapshot() {
        if (!root_ || tree_.stem().child() == nullptr) {
            throw std::logic_error{"there has been no search"};
        }
        Totals totals;
        for (const auto& worker : workers_) worker->add_to(totals);
        const Visit visit{.playouts = workers_.front()->playouts_per_leaf(),
                          .worth = uses_network() ? model_->tuning().visit_worth : 1};
        Snapshot snapshot = snapshot_of(tree_.stem(), *root_, totals, visit);
        const Position& position = root_->position();
        for (const auto [cell, prior] : workers_.front()->avoided()) {
            if (!root_->is_restricted(0, cell)) continue;
            snapshot.avoided.push_back(
                {.move = move_at(position.layout, position.to_move, cell), .prior = prior});
        }
        return snapshot;
    }

private:
    /// With the visits that a tree may bring along, this still fits a visit count.
    static constexpr std::int64_t kMostVisits = 1'500'000'000;
    /// For a fair picture of ownership, by the network and by playouts.
    static constexpr int kFewestLooks = 2;
    static constexpr int kFewestEndings = 32;
    /// Each leaves room for what comes after it: the workers of a larger board, and the tree.
    static constexpr std::size_t kMebibytesLeftByThreads = 64;
    static constexpr std::size_t kMebibytesLeftByWorkers = 40;

    [[nodiscard]] std::int64_t visits_for(const Task& task) const {
        std::int64_t visits = std::min(task.visits.value_or(kMostVisits), kMostVisits);
        if (task.total_visits) {
            visits = std::min(visits, std::max<std::int64_t>(*task.total_visits - visits_kept_, 0));
        }
        if (!task.playouts) return visits;
        // With no playouts at all, their limit must still end the search.
        const int each = std::max(workers_.front()->playouts_per_leaf(), 1);
        return std::min(visits, *task.playouts / each + int{*task.playouts % each > 0});
    }

    // The weights are first needed here, which keeps start-up quick.
    void make_workers(Size size) {
        if (!model_) model_.emplace(settings_);
        workers_.clear();
        add_worker(size);
        if (settings_.threads > 1) add_helpers(size);
        // About a millisecond of work.
        shift_ = std::max(std::min((uses_network() ? 480 : 4800) / size.area(), 64),
                          workers_.front()->batch_size());
    }

    void add_worker(Size size) {
        workers_.push_back(
            std::make_unique<Worker>(*model_, evaluation_, size, seeds_.next(), tree_.pool()));
    }

    void add_helpers(Size size) {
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
                add_worker(size);
            }
        } catch (const std::system_error&) {  // Those that did start will do.
        } catch (const std::bad_alloc&) {
        }
        if (std::ssize(workers_) < settings_.threads && settings_.warn) {
            settings_.warn("only " + std::to_string(workers_.size()) + " of " +
                           std::to_string(settings_.threads) + " threads could be started");
        }
    }

    /// False if there was nothing left to do.
    bool work_a_shift(Worker& worker) {
        const std::int64_t left = unclaimed_.fetch_sub(shift_, std::memory_order_relaxed);
        if (left <= 0) return false;
        worker.search(static_cast<int>(std::min<std::int64_t>(left, shift_)));
        return true;
    }

    Settings settings_;
    Random seeds_;
    std::optional<Model> model_;
    Evaluation evaluation_ = Evaluation::Playouts;
    std::optional<Root> root_;
    Tree tree_;
    std::vector<std::unique_ptr<Worker>> workers_;  ///< The caller's, and then the helpers'.
    int shift_ = 0;                                 ///< The visits that a thread claims at a time.
    int visits_kept_ = 0;
    bool is_running_ = false;
    bool helpers_are_working_ = false;
    alignas(64) std::atomic<std::int64_t> unclaimed_ = 0;
    /// Last, so that its threads end before anything that they use.
    ThreadPool helpers_{[this](std::size_t index) {
        return index + 1 < workers_.size() && work_a_shift(*workers_[index + 1]);
    }};
};

Search::Search(const Settings& settings) : state_{std::make_unique<State>(settings)} {}
Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

void Search::start(const Game& game, const Task& task) { state_->start(game, task); }

bool Search::step() { return state_->step(); }

void Search::stop() { state_->stop(); }

void Search::pause() { state_->leave_tree(); }

void Search::forget() { state_->forget(); }

void Search::run(const Game& game, const Task& task, const std::function<bool()>& keep_going) {
    start(game, task);
    try {
        while (keep_going()) {
            if (step()) continue;
            if (task.playouts || task.visits || task.total_visits) break;
            // An open-ended search that has counted all it can rests until it is told to stop.
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    } catch (...) {
        stop();
        throw;
    }
    stop();
}

bool Search::uses_network() const { return state_->uses_network(); }

Progress Search::progress() const { return state_->progress(); }

Snapshot Search::snapshot() const { return state_->snapshot(); }

}  // namespace hayago::playout
