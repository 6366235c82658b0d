#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "bench/match/descriptor.hpp"
#include "bench/match/outcome.hpp"

namespace hayago::match {

/// What is known of a match so far.
struct Results {
    Setup setup;
    std::map<int, Outcome> games{};  ///< By number.
    std::set<int> replayed{};  ///< Games that one folder has twice, as overlapping shards leave.
};

/// Merges logs, and folders of logs, into one result. Copies of a game count once.
/// Throws std::runtime_error if there is no log, if one is damaged or from another set-up, or if
/// two of the paths hold different games under one number.
[[nodiscard]] Results read_logs(std::span<const std::filesystem::path> paths,
                                const std::optional<Setup>& expected = {});

/// The log that this run adds to: a line of JSON for the set-up, then one for each game.
///
/// A line counts once its newline is written, so a run may be killed at any moment. The set-up is
/// written with the first game, so a command that was mistyped can be put right.
class Log {
public:
    /// Opens or creates `file`, and reads the games in all the logs of its folder. Throws as
    /// read_logs does, and if another run has the file, before anything is changed.
    Log(const std::filesystem::path& file, const Setup& setup);

    /// For a set-up that needs a limit, when none of the logs had one to give it.
    void set_limit(int limit) { results_.setup.limit = limit; }
    /// The game is on the disk when this returns.
    void add(const Outcome& outcome);
    [[nodiscard]] const Results& results() const { return results_; }

private:
    void append(std::string text);

    std::filesystem::path path_;
    Descriptor file_;
    bool has_header_ = false;
    Results results_;
};

}  // namespace hayago::match
