#pragma once

#include <filesystem>
#include <functional>

#include "bench/match/equalize.hpp"
#include "bench/match/process.hpp"
#include "bench/match/statistics.hpp"

namespace hayago::match {

/// One of `count` equal parts of a match, numbered from 1. A pair of games is never split.
struct Shard {
    int number = 1;
    int count = 1;
};

/// How one run goes about a match. Unlike the Setup, it may change when the match is resumed.
struct Plan {
    std::filesystem::path folder{};
    int games = 100;  ///< In the whole match.
    int jobs = 1;
    Shard shard{};
    Seconds timeout{300};
    Sprt sprt{};
    bool stop_on_verdict = false;
    int limit_guess = 1000;  ///< Where the search for equal CPU time begins.
};

/// Told how many of the shard's games are done: at the start, and after each. Calls never overlap.
using ShowProgress = std::function<void(int done, int total, const Results& results)>;

/// Plays the shard's games that the folder's logs lack, and returns all that they then hold.
/// A match that lacks its limit first finds it, in games that are kept apart.
///
/// Raising `stop` abandons the games in progress. A verdict or an error raises it too.
Results run_match(const Setup& setup, const Plan& plan, StopFlag& stop,
                  const ShowProgress& show_progress, const ShowNote& show_note);

}  // namespace hayago::match
