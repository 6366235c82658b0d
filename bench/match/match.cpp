#include "bench/match/match.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include <fmt/core.h>

#include "bench/match/record_file.hpp"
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
        : plan_{plan},
          stop_{stop},
          show_progress_{show},
          openings_{make_openings(setup, setup.opening_of(plan.games) + 1)},
          log_{open_log(setup, plan)} {
        for (int game = 1; game <= plan.games; ++game) {
            if (setup.opening_of(game) % plan.shard.count != plan.shard.number - 1) continue;
            const RecordFile file{plan.folder, game};
            if (log_.results().games.contains(game)) {
                file.publish();  // In case the last run was killed just before it could.
            } else {
                file.require_vacant();
                waiting_.push_back(game);
            }
            ++total_;
        }
        done_ = total_ - static_cast<int>(waiting_.size());
    }

    /// With the limit, if the logs have one.
    [[nodiscard]] const Setup& setup() const { return log_.results().setup; }
    void set_limit(int limit) { log_.set_limit(limit); }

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
            Referee referee{setup(), plan_.folder, plan_.timeout, stop_};
            while (const std::optional<int> game = next_game()) {
                record(referee.play(*game, openings_[setup().opening_of(*game)]));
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
        const RecordFile file{plan_.folder, played.outcome.game};
        file.draft(played.record);
        log_.add(played.outcome);
        file.publish();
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

    const Plan& plan_;
    StopFlag& stop_;
    const ShowProgress& show_progress_;
    std::vector<Opening> openings_;

    std::mutex mutex_;  // Guards all that follows, but for the set-up, which is only read.
    Log log_;
    std::deque<int> waiting_;
    int done_ = 0;
    int total_ = 0;
    std::exception_ptr error_;
};

// A round of calibration is a small match in a folder of its own, so it resumes like any other.
double cpu_ratio_at(int limit, Setup setup, const Plan& plan, StopFlag& stop) {
    constexpr int kLeastGames = 4;
    setup.limit = limit;
    // As many games run at once as in the match, since a busy machine costs each more CPU time.
    const Plan round{.folder = plan.folder / "calibration" / std::to_string(limit),
                     .games = std::max(kLeastGames, plan.jobs + plan.jobs % 2),
                     .jobs = plan.jobs,
                     .timeout = plan.timeout};
    Director{setup, round, stop, [](int, int, const Results&) {}}.run();
    if (stop) throw Stopped{};
    return cpu_ratio(read_logs({&round.folder, 1}, setup),
                     setup.takes_limit(Side::First) ? Side::First : Side::Second);
}

int calibrate(const Setup& setup, const Plan& plan, StopFlag& stop, const ShowNote& show_note) {
    if (plan.shard.count > 1) {
        throw std::runtime_error{
            "shards must share one limit: first run the match with --games 2 and no --shard"};
    }
    show_note("Calibrating in " + (plan.folder / "calibration").string());
    const auto ratio_at = [&](int limit) { return cpu_ratio_at(limit, setup, plan, stop); };
    return find_limit(plan.limit_guess, ratio_at, show_note);
}

}  // namespace

Results run_match(const Setup& setup, const Plan& plan, StopFlag& stop,
                  const ShowProgress& show_progress, const ShowNote& show_note) {
    Director director{setup, plan, stop, show_progress};
    if (setup.equalize && !director.setup().limit) {
        try {
            director.set_limit(calibrate(setup, plan, stop, show_note));
        } catch (const Stopped&) {
            return {setup};
        }
    }
    director.run();
    // Other shards may have added to the folder meanwhile.
    return read_logs({&plan.folder, 1}, director.setup());
}

}  // namespace hayago::match
