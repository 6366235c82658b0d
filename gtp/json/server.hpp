#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <hayago/player.hpp>

#include "gtp/json/query.hpp"
#include "gtp/protocol/connection.hpp"
#include "gtp/protocol/inbox.hpp"

namespace hayago::gtp::json {

// Limits on what may wait. A query past either is refused.
inline constexpr std::size_t kMaxWaitingTurns = 100'000;
inline constexpr std::size_t kMaxWaitingBytes = std::size_t{256} << 20U;

struct ServerOptions {
    Settings settings{};
    Defaults defaults{};
    std::string version{};
    bool quits_without_waiting = false;  ///< At the end of input, with queries unanswered.
};

/// KataGo's analysis engine: a queue of positions, and a few searches that take turns.
///
/// Positions start by priority and then by age, one at a time. A search that runs long, as
/// pondering does, lets the next one start beside it.
class Server {
public:
    Server(ServerOptions options, Outputs outputs, TimeSource now = steady_time);

    /// Until the input ends and the queue is done.
    void serve(Inbox& inbox);

    /// Answers an action or a bad query at once, and queues a good one.
    void take(const Line& line);
    /// Searches for about a millisecond. False if there was nothing to do.
    bool step();

private:
    struct Job {
        std::shared_ptr<const AnalysisQuery> query;
        Turn turn;
        std::size_t bytes = 0;  ///< Its share of the query's memory.
    };

    struct Search {
        Job job;
        Game game;
        Player player;
        Seconds spent{};
        std::optional<Seconds> next_report{};
    };

    using Place = std::pair<std::int64_t, std::uint64_t>;  // Less priority, and then arrival.

    void write(const std::string& line) const;
    void answer(Value& request);
    void act(Value& request);
    void enqueue(const Value& request);
    void name_once(const std::string& ignored_setting);
    Job unqueue(Place place);
    void terminate(const std::optional<std::string>& id,
                   const std::optional<std::set<std::size_t>>& turns);
    [[nodiscard]] bool has_room_for(const Job& job) const;
    void start_next();
    void advance(std::list<Search>::iterator search);
    void finish(std::list<Search>::iterator search);

    ServerOptions options_;
    Outputs outputs_;
    TimeSource now_;
    std::map<Place, Job> waiting_;
    /// Each waiting job is here twice: under its query's id, and under none, for `terminate_all`.
    std::set<std::tuple<std::optional<std::string_view>, std::size_t, Place>>
        waiting_by_id_and_turn_;
    std::size_t waiting_bytes_ = 0;
    std::set<std::string> named_settings_;
    std::uint64_t arrivals_ = 0;
    std::list<Search> searches_;  // The first has the threads.
    int steps_in_turn_ = 0;
    std::vector<Player> idle_players_;
};

}  // namespace hayago::gtp::json
