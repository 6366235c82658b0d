#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hayago/board.hpp>
#include <hayago/rules.hpp>
#include <hayago/score.hpp>

namespace hayago {

/// Two passes lead from Playing to Marking, and the agreement of both players to Scored.
enum class Phase : std::uint8_t { Playing, Marking, Scored, Resigned };

/// How much of the rules a move must obey. Each level allows all that the one before it does.
enum class Enforce : std::uint8_t {
    Everything,  ///< A refereed game.
    Position,    ///< Either colour, in any phase, which reopens the game. Superko still holds.
    SimpleKo,    ///< As Position, and a longer repetition is taken too, as GUIs allow.
    Tolerant,    ///< As SimpleKo, and a suicide of several stones too, whatever the rules.
    AnyKo,       ///< As Tolerant, and a ko retaken at once too, as KataGo takes it.
    Nothing,     ///< Any stone on an empty point, as a game record may hold.
};

/// A position that the game has passed through, for superko.
struct Situation {
    std::uint64_t hash = 0;  ///< Board::hash.
    Color to_move = Color::Black;
};

/// A game of Go: a board with its history, turn, rules, prisoners and ending.
///
/// A call that is refused, or that throws, changes nothing. Bad arguments throw
/// std::invalid_argument; a call in the wrong phase throws std::logic_error.
class Game {
public:
    explicit Game(Size size = {}, Rules rules = {});
    /// Starts from set-up stones, which are not moves and cannot be undone.
    explicit Game(Board start, Color to_move, Rules rules = {});

    // Playing.

    [[nodiscard]] std::optional<Illegal> check(Move move,
                                               Enforce enforce = Enforce::Everything) const;
    PlayResult play(Move move, Enforce enforce = Enforce::Everything);
    /// Every point where `color` could play if it were its turn, in reading order.
    [[nodiscard]] std::vector<Point> legal_moves(Color color) const;
    /// Takes back the last move, if there is one, and with it any marks or resignation.
    bool undo();
    /// The same for `count` moves, in the time of one. False, and no change, if there are fewer.
    bool take_back(std::size_t count);
    /// Ends a game that is being played or marked.
    void resign(Color color);

    // Setting up.

    /// Puts Black's handicap, two stones or more, on an empty board and gives White the turn.
    void place_handicap(std::span<const Point> stones);
    /// Names the size of a handicap that arrived as moves or as set-up stones.
    void declare_handicap(int stones);
    /// Starts the history afresh from `position`. Rules, komi, handicap and prisoners are kept.
    void set_up(Board position, Color to_move);
    void set_to_move(Color color);
    /// Any finite komi. Until it is set, komi is the default of the rules in force.
    void set_komi(double komi);
    /// Keeps the moves. Marks and agreement made under other rules are dropped.
    void set_rules(Rules rules);

    // Marking. A point stands for its whole chain. A change withdraws both players' agreement.

    void mark_dead(Point stone);
    void mark_seki(Point stone);
    void unmark(Point stone);
    /// Replaces all marks, for example with an engine's judgement.
    void set_marks(const Marks& marks);
    /// Once both have agreed, the dead stones leave the board as prisoners and the game is scored.
    void agree(Color color);
    /// Drops the marks and plays on, until two more passes.
    void resume();

    [[nodiscard]] Marks marks() const;  ///< Every marked stone, in reading order.
    [[nodiscard]] bool has_agreed(Color color) const;
    /// The count with the present marks; final once the phase is Scored.
    [[nodiscard]] Score score() const;
    /// "B+2.5", "0" or "W+R" once the game is scored or resigned.
    [[nodiscard]] std::optional<std::string> result() const;

    // Looking.

    [[nodiscard]] const Board& board() const { return cleared_ ? *cleared_ : board_; }
    /// The board before the first move.
    [[nodiscard]] const Board& start() const { return start_; }
    [[nodiscard]] Size size() const { return board_.size(); }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    [[nodiscard]] double komi() const { return komi_.value_or(rules_.default_komi()); }
    [[nodiscard]] int handicap() const { return handicap_; }
    /// Whether White began with two stones running. The handicap was then a client's way to enter
    /// Black's half of a position, and earns no bonus.
    [[nodiscard]] bool handicap_is_set_up() const;
    [[nodiscard]] int handicap_bonus() const;  ///< White's points for it, on top of komi.
    /// Who has passed first, under rules with a button.
    [[nodiscard]] std::optional<Color> button_holder() const;
    /// Whether the last move was a pass that offers to end the game. Taking the button is not.
    [[nodiscard]] bool is_end_offered() const { return offers_end(moves_.size() - 1); }
    [[nodiscard]] Color to_move() const { return situations_.back().to_move; }
    [[nodiscard]] Phase phase() const { return phase_; }
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }
    /// Every position so far, from the start to the present one.
    [[nodiscard]] std::span<const Situation> situations() const { return situations_; }
    /// The stones that `captor` has taken off the board. Pass stones appear only in the Score.
    [[nodiscard]] int prisoners(Color captor) const;

private:
    enum class Mark : std::uint8_t { Alive, Dead, Seki };

    template <class Value>
    struct PerColor {
        Value black{};
        Value white{};

        Value& operator[](Color color) { return color == Color::Black ? black : white; }
        Value operator[](Color color) const { return color == Color::Black ? black : white; }
    };

    [[nodiscard]] bool breaks_superko(Move move) const;
    [[nodiscard]] bool offers_end(std::size_t index) const;
    [[nodiscard]] bool both_passed() const;
    std::vector<Point> put_on_board(Move move);
    void reopen();
    void settle_phase();
    void require_marking() const;
    void paint_chain(Grid<Mark>& marks, Point stone, Mark mark) const;
    void mark_chain(Point stone, Mark mark);
    void replace_marks(Grid<Mark> marks);

    Rules rules_;
    std::optional<double> komi_;
    int handicap_ = 0;

    Board start_;
    PerColor<int> start_prisoners_{};
    Board board_;  // Always start_ with moves_ played on it.
    PerColor<int> prisoners_{};
    std::vector<Move> moves_;
    std::vector<Situation> situations_;     // One more than moves_.
    std::vector<std::size_t> resumptions_;  // The length of moves_ at each resume().

    Phase phase_ = Phase::Playing;
    Grid<Mark> marks_;
    PerColor<bool> agreed_{};
    std::optional<Board> cleared_;  // board_ without its dead stones, once they are agreed.
    Color resigned_ = Color::Black;
};

}  // namespace hayago
