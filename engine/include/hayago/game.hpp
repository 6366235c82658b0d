#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <hayago/board.hpp>
#include <hayago/rules.hpp>

namespace hayago {

enum class Phase : std::uint8_t { Playing, Marking, Scored, Resigned };

/// How much of the rules a move must obey.
enum class Enforce : std::uint8_t {
    Everything,  ///< A refereed game.
    Position,    ///< Either colour, in any phase. Superko still holds.
    SimpleKo,    ///< As Position, and a longer repetition is taken too, as GUIs allow.
    Tolerant,    ///< As SimpleKo, and a suicide of several stones too, whatever the rules.
    Nothing,     ///< Any stone on an empty point, as a game record may hold.
};

/// A position that the game has passed through, for superko.
struct Situation {
    std::uint64_t hash = 0;  ///< Board::hash.
    Color to_move = Color::Black;
};

/// A game of Go: a board with its history, turn, rules, prisoners and ending.
class Game {
public:
    explicit Game(Size size = {}, Rules rules = {});
    /// Starts from set-up stones, which are not moves and cannot be undone.
    explicit Game(Board start, Color to_move, Rules rules = {});

    [[nodiscard]] std::optional<Illegal> check(Move move,
                                               Enforce enforce = Enforce::Everything) const;
    PlayResult play(Move move, Enforce enforce = Enforce::Everything);
    /// Takes back the last move, if there is one.
    bool undo();
    void resign(Color color);

    /// Puts Black's handicap on an empty board and gives White the turn. Throws
    /// std::invalid_argument, changing nothing, if that cannot be done.
    void place_handicap(std::span<const Point> stones);
    void set_komi(double komi);
    void set_rules(Rules rules);

    [[nodiscard]] const Board& board() const;
    [[nodiscard]] const Board& start() const;  ///< The board before the first move.
    [[nodiscard]] Size size() const;
    [[nodiscard]] const Rules& rules() const;
    [[nodiscard]] double komi() const;
    [[nodiscard]] int handicap() const;
    [[nodiscard]] int handicap_bonus() const;  ///< White's points for it, on top of komi.
    [[nodiscard]] Color to_move() const;
    [[nodiscard]] Phase phase() const;
    [[nodiscard]] std::span<const Move> moves() const;
    /// Every position so far, from the start to the present one.
    [[nodiscard]] std::span<const Situation> situations() const;
    /// The stones that `captor` has taken.
    [[nodiscard]] int prisoners(Color captor) const;
};

}  // namespace hayago
