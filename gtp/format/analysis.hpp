#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>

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
    bool line_edge_visits = false;  ///< In a tree they are the same.
    bool ownership_deviation = false;
    bool move_ownership_deviation = false;
    bool no_result_value = false;
    std::size_t longest_line = std::numeric_limits<std::size_t>::max();
    std::optional<Color> viewpoint{};  ///< Whose values are given, if not the mover's.
};

/// With every win rate, lead and ownership turned to that side's, and no longer the mover's.
[[nodiscard]] Snapshot seen_by(std::optional<Color> viewpoint, Snapshot snapshot);

/// The best move and every other that has been visited, since clients add the visits up. None
/// of a blank snapshot.
[[nodiscard]] std::span<const Candidate> listed_moves(const Snapshot& snapshot,
                                                      const InfoFormat& format);

/// One update of `lz-analyze` or `kata-analyze`. Empty if there is no move to show.
[[nodiscard]] std::string info_line(const Snapshot& found, const InfoFormat& format);

struct Priors {
    Grid<std::optional<double>> points;  ///< Nothing where a stone would be illegal.
    double pass = 0;
};

enum class Whose : std::uint8_t { Network, People };

/// They sum to one, whatever the search was told to avoid.
[[nodiscard]] Priors priors_of(const Game& game, const Snapshot& snapshot,
                               Whose whose = Whose::Network);

/// Two lines on a search that chose `move`, in Leela Zero's format, which gtp2ogs can post.
[[nodiscard]] std::string move_summary(const Snapshot& snapshot, const Move& move, Seconds elapsed);
/// The gist of that, for a record.
[[nodiscard]] std::string move_comment(const Snapshot& snapshot, const Move& move);

}  // namespace hayago::gtp
