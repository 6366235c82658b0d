#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "playout/player/clock.hpp"
#include "playout/search/snapshot.hpp"

namespace hayago::gtp {

/// Leela Zero's numbers are integers out of 10,000. KataGo's are fractions, and include a score.
enum class Dialect : std::uint8_t { LeelaZero, KataGo };

/// What a client wants in each update of its analysis.
struct InfoFormat {
    Dialect dialect = Dialect::LeelaZero;
    std::size_t min_moves = 0;
    std::size_t max_moves = std::numeric_limits<std::size_t>::max();
    bool root_info = false;
    bool ownership = false;
};

/// The best move, and those with enough visits for their values to mean something. Sabaki plots
/// the highest win rate that it is shown, however few visits are behind it.
[[nodiscard]] std::vector<playout::Candidate> moves_worth_showing(const playout::Snapshot& snapshot,
                                                                  const InfoFormat& format = {});

/// One update of `lz-analyze` or `kata-analyze`. Empty if there is no move to show.
[[nodiscard]] std::string info_line(const playout::Snapshot& snapshot, const InfoFormat& format);

/// Two lines on a search that chose `move`, in Leela Zero's format, which gtp2ogs can post.
[[nodiscard]] std::string move_summary(const playout::Snapshot& snapshot, const Move& move,
                                       playout::Seconds elapsed);

}  // namespace hayago::gtp
