#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <hayago/clock.hpp>
#include <hayago/game.hpp>
#include <hayago/glance.hpp>
#include <hayago/judgment.hpp>
#include <hayago/rank.hpp>
#include <hayago/settings.hpp>
#include <hayago/snapshot.hpp>

namespace hayago {

inline constexpr int kWeakestLevel = 1;
inline constexpr int kStrongestLevel = 10;
inline constexpr double kMostRootNoise = 5;

/// How the user wants time spent.
struct Pace {
    Seconds per_move{3};  ///< When the client sets no clock.
    Seconds longest{60};  ///< The cap on one move under a clock, which may run for weeks.
    Seconds lag{0.15};    ///< What each move may cost on its way to the referee's clock.
    /// Spend a limit of visits as main time is spent: fewer on a settled move, and up to three
    /// times as many on an unclear one.
    bool flexible_visits = false;
    bool flexible_time = false;  ///< The same for `per_move`, up to twice.
};

/// How the user wants games conducted.
struct Conduct {
    bool capture_dead = false;  ///< Capture every dead stone before passing, in every game.
    bool no_resign = false;
    int level = kStrongestLevel;  ///< Each of the others names a rank.
    std::optional<Rank> rank{};   ///< Play like a person of this rank, in place of the level.
};

/// Where a search stops: at the first of these that is set and reached.
struct Limit {
    std::optional<std::int64_t> playouts{};  ///< New ones, apart from those kept in the tree.
    std::optional<Seconds> time{};
    std::optional<std::int64_t> visits{};        ///< New ones. Most evaluate a new position.
    std::optional<std::int64_t> total_visits{};  ///< The same, with those kept in the tree.

    friend bool operator==(const Limit&, const Limit&) = default;
};

struct PlayerOptions {
    Settings settings{};
    Pace pace{};
    Conduct conduct{};
    Limit limit{};  ///< For each move, in place of `pace.per_move`. A clock may cut it short.

    /// What a move with no clock may take.
    [[nodiscard]] Limit usual_limit() const {
        return limit == Limit{} ? Limit{.time = pace.per_move} : limit;
    }
};

/// What a player is asked about a position.
struct Query {
    std::optional<Color> color{};  ///< Who moves, if not the side whose turn it is.
    Limit limit{};                 ///< If any of it is set, it replaces that of the options.
    std::vector<Restriction> restrictions{};
    bool capture_dead = false;    ///< A dispute is being played out: capture, and do not resign.
    bool move_ownership = false;  ///< Give each candidate its own ownership.
    /// Spreads the network's analysis over more moves, as KataGo's `wideRootNoise`. 0.04 is usual.
    double root_noise = 0;
    /// KataGo's networks take it that the mover has 2 to this power times the opponent's playouts.
    /// From -3 to 3.
    double advantage = 0;
    HumanProfile profile{};     ///< For a network that imitates people, and for `human_priors`.
    bool human_priors = false;  ///< Give each candidate of an analysis its `human_prior`.
};

/// Called on the caller's thread about once a millisecond, with the time since the search began.
/// It may take a snapshot. False ends the search.
using KeepThinking = std::function<bool(Seconds elapsed)>;

/// A player's answer, with its reasons.
struct Decision {
    std::optional<Move> move;  ///< Empty to resign.
    Snapshot snapshot;
    Seconds elapsed{};
};

/// Chooses moves, analyses and judges. It never changes a Game, and keeps what it has found of one
/// position for the next.
///
/// One thread at a time may call a player. Players are independent of each other. Options that are
/// out of range throw std::invalid_argument, and change nothing.
class Player {
public:
    explicit Player(PlayerOptions options = {}, TimeSource now = steady_time);
    Player(Player&& other) noexcept;
    Player& operator=(Player&& other) noexcept;
    ~Player();

    /// Chooses a move, and charges that colour's clock.
    [[nodiscard]] Decision choose(const Game& game, const Query& query = {},
                                  const KeepThinking& keep_thinking = {});
    /// As `choose`, for a move that will not be played: no clock runs, and nothing is remembered.
    [[nodiscard]] Decision suggest(const Game& game, const Query& query = {},
                                   const KeepThinking& keep_thinking = {});
    /// Searches at full strength and on the true komi, until the query's limit or until told to
    /// stop. With neither, it takes as long as a move with no clock.
    Snapshot analyze(const Game& game, const Query& query = {},
                     const KeepThinking& keep_thinking = {});
    /// Grows the tree on the opponent's time, so that the next choice starts ahead.
    void ponder(const Game& game, const KeepThinking& keep_thinking);
    /// Which stones are dead or in seki, and the score if both sides stopped now.
    [[nodiscard]] Judgment judge(const Game& game) const;

    // The same analysis in steps, for a caller that must not block.

    void start(const Game& game, const Query& query = {});
    /// Works for about a millisecond. False once the query's limit is reached, or after `stop`.
    bool step();
    /// Other threads search on between steps, until this, the limit or the next search.
    void stop();
    /// Rests those threads until the next `step`, which goes on with the same search.
    void pause();
    /// Describes the search in progress or the last one. Throws std::logic_error if there is none.
    [[nodiscard]] Snapshot snapshot() const;

    /// Ends any search, and drops the tree, so that the next one owes nothing to those before.
    void forget();
    /// Rewinds the clocks, and forgets how the last game was going.
    void start_game();
    /// Restarts both clocks, unless they already run under `control`.
    void set_time_control(const TimeControl& control);
    [[nodiscard]] Clock& clock(Color color);

    [[nodiscard]] const PlayerOptions& options() const;
    /// These three drop the tree, which was grown under the old options.
    void set_options(PlayerOptions options);
    void set_level(int level);  ///< In place of any rank.
    void set_rank(Rank rank);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace hayago
