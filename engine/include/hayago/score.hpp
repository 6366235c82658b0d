#pragma once

#include <optional>
#include <string>
#include <vector>

#include <hayago/board.hpp>
#include <hayago/rules.hpp>

namespace hayago {

class Game;

/// A maximal connected set of empty points.
struct Region {
    std::optional<Color> owner;  ///< The one colour that it touches; none if it is neutral.
    std::vector<Point> points;
};

[[nodiscard]] std::vector<Region> regions(const Board& board);

/// A judgement of life and death. A point stands for its whole chain; the rest are alive.
struct Marks {
    std::vector<Point> dead{};
    std::vector<Point> seki{};

    friend bool operator==(const Marks&, const Marks&) = default;
};

/// One player's side of the count.
struct Tally {
    int stones = 0;     ///< Living stones. They count under area scoring.
    int territory = 0;  ///< Surrounded points, those under dead stones included.
    int prisoners = 0;  ///< Captured, dead and pass stones. They count under territory scoring.
    int handicap_bonus = 0;
    double komi = 0;
    double total = 0;
    int tax = 0;        ///< The eyes that the group tax has taken off the total.
    double button = 0;  ///< Half a point, for whoever has passed first or is next to move.
};

struct Score {
    Tally black;
    Tally white;
    int neutral = 0;  ///< Points that are neither a living stone nor territory.

    /// Black's lead, which is negative when White wins.
    [[nodiscard]] double margin() const { return black.total - white.total; }
    /// Nobody, in a draw.
    [[nodiscard]] std::optional<Color> winner() const;
};

/// "B+2.5", "W+31" or "0".
[[nodiscard]] std::string to_string(const Score& score);

/// Counts a game in any phase, by its rules, as if the dead stones had been taken off.
///
/// A region that touches both colours is neutral. So, under a tax, is one that touches a chain
/// in seki. Marks that are not on a stone are ignored.
[[nodiscard]] Score count(const Game& game, const Marks& marks = {});

/// Whose each point is in that count, as a living stone or as territory.
[[nodiscard]] Grid<std::optional<Color>> owners(const Game& game, const Marks& marks = {});

}  // namespace hayago
