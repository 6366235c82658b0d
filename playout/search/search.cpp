#include "playout/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "playout/random.hpp"
#include "playout/search/report.hpp"
#include "playout/search/tree.hpp"
#include "playout/search/worker.hpp"

namespace hayago::playout {

class Search::State {
public:
    explicit State(const Settings& settings)
        : settings_{settings}, seeds_{settings.seed}, tree_{settings.memory_mib} {}

    void run(const Game& game, const Task& task, const std::function<bool()>& keep_going) {
        prepare(game, task);
        unclaimed_ = std::min(task.playouts.value_or(kMostPlayouts), kMostPlayouts);
        bool wanted = keep_going();
        while (wanted && unclaimed_ > 0) {
            wanted = search_while_there_is_room(keep_going);
            if (wanted && unclaimed_ > 0) wanted = tree_.prune(keep_going);
        }
        // An open-ended search that has counted all it can rests until it is told to stop.
        while (wanted && !task.playouts && keep_going()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }

    [[nodiscard]] Progress progress() {
        Progress progress = progress_of(tree_.root());
        progress.playouts = tree_.root().visits() - visits_kept_;
        return progress;
    }

    [[nodiscard]] Snapshot snapshot() {
        Observations seen;
        for (const auto& worker : workers_) worker->add_to(seen);
        Snapshot snapshot = snapshot_of(tree_.root(), *problem_, seen);
        snapshot.playouts = seen.lead.count;
        return snapshot;
    }

private:
    /// With the visits that a tree may bring along, this still fits a visit count.
    static constexpr std::int64_t kMostPlayouts = 1'500'000'000;

    void prepare(const Game& game, const Task& task) {
        if (!problem_ || problem_->root().size != game.size()) hire_workers(game.size());
        problem_.emplace(game, task, settings_.tuning);
        tree_.move_to(game, task);
        for (const auto& worker : workers_) worker->start(*problem_, tree_.root());
        if (!workers_.front()->complete_root()) {
            tree_.clear();
            if (!workers_.front()->complete_root()) throw std::bad_alloc{};
        }
        visits_kept_ = tree_.root().visits();
    }

    // The weights are first needed here, which keeps start-up quick.
    void hire_workers(Size size) {
        if (!model_) model_.emplace(settings_);
        workers_.clear();
        for (int i = 0; i < std::max(settings_.threads, 1); ++i) {
            workers_.push_back(
                std::make_unique<Worker>(*model_, size, seeds_.next(), tree_.pool()));
        }
        // About a millisecond of playouts.
        shift_ = std::max(std::min(4800 / size.area(), 64), workers_.front()->batch_size());
    }

    /// Searches on all threads until the playouts or the nodes run out. False if told to stop.
    bool search_while_there_is_room(const std::function<bool()>& keep_going) {
        bool wanted = true;
        {
            std::vector<std::jthread> helpers;
            for (std::size_t i = 1; i < workers_.size(); ++i) {
                helpers.emplace_back([this, i](const std::stop_token& stop) {
                    while (!stop.stop_requested() && work_a_shift(*workers_[i])) {
                    }
                });
            }
            while (wanted && work_a_shift(*workers_.front())) {
                wanted = keep_going();
                if (tree_.pool().ran_out()) break;
            }
            for (std::jthread& helper : helpers) helper.request_stop();
        }
        for (const auto& worker : workers_) worker->finish();
        return wanted;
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
    std::optional<Problem> problem_;
    Tree tree_;
    std::vector<std::unique_ptr<Worker>> workers_;
    int shift_ = 0;  ///< The playouts that a thread claims at a time.
    int visits_kept_ = 0;
    alignas(64) std::atomic<std::int64_t> unclaimed_ = 0;
};

Search::Search(const Settings& settings) : state_{std::make_unique<State>(settings)} {}

Search::~Search() = default;

void Search::run(const Game& game, const Task& task, const std::function<bool()>& keep_going) {
    state_->run(game, task, keep_going);
}

Progress Search::progress() const { return state_->progress(); }

Snapshot Search::snapshot() const { return state_->snapshot(); }

}  // namespace hayago::playout
