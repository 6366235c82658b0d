#include "bench/match/match.hpp"

#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <fmt/core.h>

#include "bench/match/referee.hpp"

namespace hayago::match {
namespace {

// Each shard has a log of its own, so shards may share a folder or be copied into one.
Log open_log(const Setup& setup, const Plan& plan) {
    std::filesystem::create_directories(plan.folder);
    const std::string name =
        plan.shard.count == 1
            ? "games.jsonl"
            : fmt::format("games-{}-of-{}.jsonl", plan.shard.number, plan.shard.count);
    return Log{plan.folder / name, setup};
}

/// Hands games to referees, each on a thread of its own, and records what they bring back.
class Director {
public:
    Director(const Setup& setup, const Plan& plan, StopFlag& stop, const ShowProgress& show)
        : setup_{setup},
          plan_{plan},
          stop_{stop},
          show_progress_{show},
          openings_{make_openings(setup, setup.opening_of(plan.games) + 1)},
          log_{open_log(setup, plan)} {
        for (int game = 1; game <= plan.games; ++game) {
            if (setup.opening_of(game) % plan.shard.count != plan.shard.number - 1) continue;
            if (!log_.results().games.contains(game)) waiting_.push_back(game);
            ++total_;
        }
        done_ = total_ - static_cast<int>(waiting_.size());
    }

    void run() {
        take_stock();
        {
            std::vector<std::jthread> threads(static_cast<std::size_t>(plan_.jobs));
            for (std::jthread& thread : threads) thread = std::jthread{[this] { work(); }};
        }
        if (error_) std::rethrow_exception(error_);
    }

private:
    void work() {
        try {
            Referee referee{setup_, plan_.folder, plan_.timeout, stop_};
            while (const std::optional<int> game = next_game()) {
                record(referee.play(*game, openings_[setup_.opening_of(*game)]));
            }
        } catch (const Stopped&) {
            // The game in progress is played afresh if the match is resumed.
        } catch (...) {
            const std::scoped_lock lock{mutex_};
            if (!stop_.exchange(true)) error_ = std::current_exception();
        }
    }

    std::optional<int> next_game() {
        const std::scoped_lock lock{mutex_};
        if (stop_ || waiting_.empty()) return std::nullopt;
        const int game = waiting_.front();
        waiting_.pop_front();
        return game;
    }

    void record(const PlayedGame& played) {
        const std::scoped_lock lock{mutex_};
        // A batch system signals the engines along with us, which is no crash of theirs.
        if (stop_) return;
        // The record goes first: a game in the log always has one.
        sgf::save(plan_.folder / fmt::format("{:04}.sgf", played.outcome.game), played.record);
        log_.add(played.outcome);
        ++done_;
        take_stock();
    }

    void take_stock() {
        show_progress_(done_, total_, log_.results());
        if (!plan_.stop_on_verdict) return;
        if (plan_.sprt.verdict(standing_of(log_.results())) != Sprt::Verdict::Undecided) {
            stop_ = true;
        }
    }

    const Setup& setup_;
    const Plan& plan_;
    StopFlag& stop_;
    const ShowProgress& show_progress_;
    std::vector<Opening> openings_;

    std::mutex mutex_;  // Guards all that follows.
    Log log_;
    std::deque<int> waiting_;
    int done_ = 0;
    int total_ = 0;
    std::exception_ptr error_;
};

}  // namespace

Results run_match(const Setup& setup, const Plan& plan, StopFlag& stop,
                  const ShowProgress& show_progress) {
    Director{setup, plan, stop, show_progress}.run();
    return read_logs({&plan.folder, 1}, setup);  // Other shards may have added to it meanwhile.
}

}  // namespace hayago::match
