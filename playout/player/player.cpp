#include "playout/player/player.hpp"

#include <algorithm>
#include <utility>

#include "playout/history.hpp"

namespace hayago::playout {
namespace {

/// However soon a search is stopped, its answer should be better than a guess.
constexpr std::int64_t kFewestPlayouts = 32;

/// With less time than this for a move, even those playouts and a hurried judgment would lose on
/// time. The move then rests mostly on the prior.
constexpr Seconds kScrambleTimePerPoint{50e-6};
constexpr std::int64_t kScramblePlayouts = 8;

/// An opponent in a correspondence game may not come back for days.
constexpr Seconds kLongestPonder{300};

/// Manners may pass unasked, but a task can forbid that.
Move within_restrictions(const Move& move, const Task& task, const Snapshot& snapshot) {
    const bool is_banned = std::ranges::any_of(task.restrictions, [&](const Restriction& rule) {
        return std::ranges::count(rule.banned, move) > 0;
    });
    return is_banned ? snapshot.candidates.front().move : move;
}

}  // namespace

Player::Player(PlayerOptions options, TimeSource now)
    : options_{std::move(options)},
      now_{std::move(now)},
      search_{std::make_unique<Search>(options_.settings)},
      manners_{options_.conduct, options_.settings} {}

Decision Player::decide(const Game& game, Task task, DeadStones dead_stones,
                        const KeepThinking& keep_thinking) {
    const Seconds start = now_();
    Clock& own_clock = clock(task.to_move);
    const Budget budget = plan_budget(own_clock, game, options_.pace);
    const bool on_clock = own_clock.control().system != TimeSystem::Unlimited;
    const bool is_scramble = on_clock && budget.target < kScrambleTimePerPoint * game.size().area();
    const bool follows_pass = opponent_has_passed(game, task.to_move);
    // After a pass the game may be over, and judging that needs some of the move's time.
    const double share = on_clock && follows_pass ? 0.7 : 1.0;

    task.playouts = options_.playouts;
    manners_.prepare(game, task);
    if (is_scramble) task.playouts = kScramblePlayouts;
    last_extra_komi_ = task.extra_komi;
    think(game, task, start, [&](Seconds elapsed) {
        if (!keep_thinking(elapsed)) return false;
        if (options_.playouts) return !on_clock || elapsed / share < budget.target;
        return !budget.is_spent(elapsed / share, search_->progress());
    });

    Snapshot result = snapshot();
    const Occasion occasion{
        .dead_stones = dead_stones,
        .spare_time = on_clock ? budget.limit - (now_() - start) : Seconds::max()};
    std::optional<Move> move = result.candidates.front().move;
    const bool may_end_game = move->is_pass() || follows_pass;
    if (!is_scramble || may_end_game) move = manners_.choose(game, result, occasion);
    if (move) move = within_restrictions(*move, task, result);
    const Seconds elapsed = now_() - start;
    own_clock.spend(elapsed + options_.pace.lag);
    return {.move = move, .snapshot = std::move(result), .elapsed = elapsed};
}

Decision Player::suggest(const Game& game, Color color, const KeepThinking& keep_thinking) {
    const Clock clock_before = clock(color);
    const Manners manners_before = manners_;
    Decision decision = decide(game, {.to_move = color}, DeadStones::Leave, keep_thinking);
    clock(color) = clock_before;
    manners_ = manners_before;
    return decision;
}

void Player::analyze(const Game& game, const Task& task, const KeepThinking& keep_thinking) {
    think(game, task, now_(), keep_thinking);
}

void Player::ponder(const Game& game, const KeepThinking& keep_thinking) {
    if (!options_.conduct.level.is_full_strength()) return;  // It would play above its level.
    const Task task{.to_move = game.to_move(), .extra_komi = last_extra_komi_};
    think(game, task, now_(),
          [&](Seconds elapsed) { return elapsed < kLongestPonder && keep_thinking(elapsed); });
}

void Player::think(const Game& game, const Task& task, Seconds start,
                   const KeepThinking& keep_thinking) {
    search_->run(game, task, [&] {
        return search_->progress().playouts < kFewestPlayouts || keep_thinking(now_() - start);
    });
}

void Player::start_game() {
    clocks_.fill(Clock{time_control_});
    manners_.start_game();
    last_extra_komi_ = 0;
}

void Player::set_time_control(const TimeControl& control) {
    // Some clients repeat the settings before every move, and that gives no time back.
    if (control == time_control_ && control.system != TimeSystem::Unlimited) return;
    time_control_ = control;
    clocks_.fill(Clock{control});
}

void Player::set_options(PlayerOptions options) {
    options_ = std::move(options);
    search_ = std::make_unique<Search>(options_.settings);
    manners_ = Manners{options_.conduct, options_.settings};
}

}  // namespace hayago::playout
