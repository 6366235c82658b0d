#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <hayago/clock.hpp>
#include <hayago/game.hpp>
#include <hayago/snapshot.hpp>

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
    bool move_ownership = false;
    bool line_visits = false;
};

/// The best move, and those with enough visits for their values to mean something. Sabaki plots
/// the highest win rate that it is shown, however few visits are behind it.
[[nodiscard]] std::vector<Candidate> moves_worth_showing(const Snapshot& snapshot,
                                                         const InfoFormat& format = {});

/// One update of `lz-analyze` or `kata-analyze`. Empty if there is no move to show.
[[nodiscard]] std::string info_line(const Snapshot& snapshot, const InfoFormat& format);

struct Priors {
    Grid<std::optional<double>> points;  ///< Nothing where a stone would be illegal.
    double pass = 0;
};

[[nodiscard]] Priors priors_of(const Game& game, const Snapshot& snapshot);

/// The reply to `kata-raw-nn`, whose values are White's.
[[nodiscard]] std::string raw_network_text(const Game& game, const Snapshot& snapshot,
                                           int symmetry);

/// Two lines on a search that chose `move`, in Leela Zero's format, which gtp2ogs can post.
[[nodiscard]] std::string move_summary(const Snapshot& snapshot, const Move& move, Seconds elapsed);

}  // namespace hayago::gtp
