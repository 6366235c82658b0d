#include <hayago/player.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "playout/core/position.hpp"
#include "playout/life/status.hpp"
#include "playout/player/budget.hpp"
#include "playout/player/imitation.hpp"
#include "playout/player/move_chooser.hpp"
#include "playout/player/stand_ins.hpp"

namespace hayago {
namespace {

using playout::Budget;
using playout::MoveChooser;
using playout::Search;
using playout::StandIn;
using playout::Task;
using playout::VisitBudget;

/// With less time than this for a move, even the fewest visits and a hurried judgment would lose on
/// time. The move then rests mostly on the pattern prior.
constexpr Seconds kScrambleTimePerPoint{50e-6};
constexpr std::int64_t kScramblePlayouts = 8;

/// An opponent in a correspondence game may not come back for days.
constexpr Seconds kLongestPonder{300};

Task task_for(const Game& game, const Query& query, const Limit& limit) {
    const Color mover = query.color.value_or(game.to_move());
    return {.to_move = mover,
            .playouts = limit.playouts,
            .restrictions = query.restrictions,
            .visits = limit.visits,
            .total_visits = limit.total_visits,
            .move_ownership = query.move_ownership,
            .players = {playout::sign_for(mover) * playout::checked_advantage(query.advantage),
                        query.profile}};
}

bool is_within(const Limit& limit, Seconds elapsed) { return !limit.time || elapsed < *limit.time; }

/// The chooser may pass unasked, but a task can forbid that.
Move within_restrictions(const Move& move, const Task& task, const Snapshot& snapshot) {
    const bool is_banned = std::ranges::any_of(task.restrictions, [&](const Restriction& rule) {
        return std::ranges::count(rule.banned, move) > 0;
    });
    return is_banned ? snapshot.candidates.front().move : move;
}

}  // namespace

struct Player::State {
    State(PlayerOptions chosen, TimeSource time_source)
        : options{std::move(chosen)},
          now{std::move(time_source)},
          searches{options.settings},
          chooser{options.conduct, options.settings} {}

    Search& search_for(const Game& game, Task& task, StandIn stand_in = StandIn::None) {
        searched_extra_komi = task.extra_komi;
        return searches.take(stand_in, game.size(), task);
    }

    /// A slow search does not insist on even its fewest visits.
    void think(const Game& game, Task task, Seconds start, const KeepThinking& keep_thinking,
               StandIn stand_in = StandIn::None) {
        Search& search = search_for(game, task, stand_in);
        search.run(game, task, [&] {
            return (!searches.is_slow() && searches.has_barely_begun()) ||
                   keep_thinking(now() - start);
        });
    }

    /// For a move that should take about that long.
    [[nodiscard]] StandIn stand_in_for(const Game& game, Seconds time) const {
        const Settings& settings = options.settings;
        // The ranks are fitted to our own network.
        const bool is_unfit = playout::rank_of(options.conduct) ||
                              !playout::can_afford_katago(settings, game.size(), time);
        return is_unfit && settings.katago_network() ? StandIn::OwnNetwork : StandIn::None;
    }

    [[nodiscard]] Task begin_analysis(const Game& game, const Query& query, const Limit& limit) {
        Task task = task_for(game, query, limit);
        const bool is_in_range = query.root_noise >= 0 && query.root_noise <= kMostRootNoise;
        if (!is_in_range) {
            throw std::invalid_argument{"root noise runs from 0 to 5"};
        }
        task.root_noise = static_cast<float>(query.root_noise);
        if (!query.capture_dead) {
            task.final_count = playout::count_if_finished(game, options.settings);
        }
        imitation.reset();
        if (query.human_priors) {
            imitation.emplace(game, task.to_move, query.profile, options.settings);
        }
        return task;
    }

    PlayerOptions options;
    TimeSource now;
    playout::Searches searches;
    std::optional<playout::Imitation> imitation;  ///< For the analysis in progress.
    MoveChooser chooser;
    TimeControl time_control;
    ByColor<Clock> clocks{{Clock{}, Clock{}}};
    // For the last move, and so for pondering.
    double last_extra_komi = 0;
    playout::Players last_players;
    StandIn last_stand_in = StandIn::None;

    double searched_extra_komi = 0;   ///< In the search that a snapshot describes.
    std::optional<Seconds> deadline;  ///< Of an analysis in steps.
};

Player::Player(PlayerOptions options, TimeSource now)
    : state_{std::make_unique<State>(std::move(options), std::move(now))} {}
Player::Player(Player&& other) noexcept = default;
Player& Player::operator=(Player&& other) noexcept = default;
Player::~Player() = default;

Decision Player::choose(const Game& game, const Query& query, const KeepThinking& keep_thinking) {
    State& state = *state_;
    const Seconds start = state.now();
    const Limit limit = query.limit == Limit{} ? options().limit : query.limit;
    Task asked = task_for(game, query, limit);
    if (limit.visits && options().pace.flexible_visits) {
        const VisitBudget visits{*limit.visits};
        asked.visits = visits.limit();
        asked.is_enough = [visits, &state](const playout::Progress& progress) {
            return progress.visits >= state.searches.fewest_visits() && visits.is_spent(progress);
        };
    }
    Clock& own_clock = clock(asked.to_move);
    const Budget budget = playout::plan_budget(own_clock, game, options().pace);
    const bool on_clock = own_clock.control().system != TimeSystem::Unlimited;
    const bool is_scramble = on_clock && budget.target < kScrambleTimePerPoint * game.size().area();
    const bool follows_pass = playout::opponent_has_passed(game, asked.to_move);
    // After a pass the game may be over, and judging that needs some of the move's time.
    const double share = on_clock && follows_pass ? 0.7 : 1.0;

    const Seconds time = std::min(on_clock || limit == Limit{} ? budget.target : Seconds::max(),
                                  limit.time.value_or(Seconds::max()));
    state.last_players = asked.players;
    state.last_stand_in = state.stand_in_for(game, time);
    StandIn stand_in = is_scramble ? StandIn::Patterns : state.last_stand_in;
    state.imitation.reset();

    bool was_stopped = false;
    const auto has_time = [&](Seconds elapsed) {
        was_stopped = keep_thinking && !keep_thinking(elapsed);
        if (was_stopped) return false;
        if (limit == Limit{}) {
            return !budget.is_spent(elapsed / share, state.searches.latest().progress());
        }
        return is_within(limit, elapsed) && (!on_clock || elapsed / share < budget.target);
    };
    playout::Circumstances circumstances{.dead_stones = query.capture_dead
                                                            ? playout::DeadStones::Capture
                                                            : playout::DeadStones::Leave};
    Snapshot found;
    const auto search = [&] {
        circumstances.has_stand_in = stand_in != StandIn::None;
        Task task = asked;
        state.chooser.prepare(game, task, circumstances);
        if (is_scramble) task.playouts = kScramblePlayouts;
        state.last_extra_komi = task.extra_komi;
        state.think(game, task, start, has_time, stand_in);
        found = state.searches.latest().snapshot();
    };
    const auto decide = [&]() -> std::optional<Move> {
        if (on_clock) circumstances.spare_time = budget.target / 2;
        search();
        if (found.is_blank()) {
            stand_in = StandIn::OwnNetwork;
            circumstances.spare_time = {};
            search();
        }
        const Move favorite = found.candidates.front().move;
        if (is_scramble && !favorite.is_pass() && !follows_pass) return favorite;
        if (on_clock) circumstances.spare_time = budget.limit - (state.now() - start);
        if (was_stopped && state.searches.is_slow()) circumstances.spare_time = {};
        const std::optional<Move> move = state.chooser.choose(game, found, circumstances);
        return move ? std::optional{within_restrictions(*move, asked, found)} : move;
    };

    std::optional<Move> move = decide();
    if (move && state.chooser.plays_loosely(game, asked.to_move) && !is_scramble &&
        (move->is_pass() || state.chooser.is_tempted_to_resign(game, found, circumstances)) &&
        (!on_clock || state.now() - start < budget.target / 2)) {
        circumstances.is_second_look = true;
        const std::optional<Move> careful = decide();
        if (!careful || move->is_pass()) move = careful;
    }
    const Seconds elapsed = state.now() - start;
    own_clock.spend(elapsed + options().pace.lag);
    return {.move = move,
            .snapshot = playout::on_true_komi(std::move(found), state.searched_extra_komi),
            .elapsed = elapsed};
}

Decision Player::suggest(const Game& game, const Query& query, const KeepThinking& keep_thinking) {
    const ByColor<Clock> clocks_before = state_->clocks;
    const MoveChooser chooser_before = state_->chooser;
    Decision decision = choose(game, query, keep_thinking);
    state_->clocks = clocks_before;
    state_->chooser = chooser_before;
    return decision;
}

Snapshot Player::analyze(const Game& game, const Query& query, const KeepThinking& keep_thinking) {
    Limit limit = query.limit;
    if (limit == Limit{} && !keep_thinking) limit = options().usual_limit();
    const Seconds start = state_->now();
    const Task task = state_->begin_analysis(game, query, limit);
    while (state_->imitation && !state_->imitation->advance()) {
    }
    state_->think(game, task, start, [&](Seconds elapsed) {
        return (!keep_thinking || keep_thinking(elapsed)) &&
               (is_within(limit, elapsed) || state_->searches.has_barely_begun());
    });
    return snapshot();
}

void Player::ponder(const Game& game, const KeepThinking& keep_thinking) {
    if (playout::rank_of(options().conduct)) return;  // It would play above itself.
    const Task task{.to_move = game.to_move(),
                    .extra_komi = state_->last_extra_komi,
                    .players = state_->last_players};
    const auto goes_on = [&](Seconds elapsed) {
        return elapsed < kLongestPonder && (!keep_thinking || keep_thinking(elapsed));
    };
    state_->imitation.reset();
    state_->think(game, task, state_->now(), goes_on, state_->last_stand_in);
}

Judgment Player::judge(const Game& game) const { return playout::judge(game, options().settings); }

void Player::start(const Game& game, const Query& query) {
    Task task = state_->begin_analysis(game, query, query.limit);
    state_->deadline.reset();
    if (query.limit.time) state_->deadline = state_->now() + *query.limit.time;
    Search& search = state_->search_for(game, task);
    search.start(game, task);
}

bool Player::step() {
    if (state_->imitation && !state_->imitation->advance()) return true;
    if (!state_->searches.usual().step()) return false;
    const bool has_time = !state_->deadline || state_->searches.has_barely_begun() ||
                          state_->now() < *state_->deadline;
    if (!has_time) stop();
    return has_time;
}

void Player::stop() {
    state_->searches.usual().stop();
    if (state_->imitation && !state_->imitation->is_known()) state_->imitation.reset();
}

void Player::pause() { state_->searches.usual().pause(); }

void Player::forget() {
    state_->imitation.reset();
    state_->searches.forget();
}

Snapshot Player::snapshot() const {
    Snapshot found =
        playout::on_true_komi(state_->searches.latest().snapshot(), state_->searched_extra_komi);
    if (state_->imitation) state_->imitation->add_to(found);
    return found;
}

void Player::start_game() {
    state_->clocks.values.fill(Clock{state_->time_control});
    state_->chooser.start_game();
    state_->last_extra_komi = 0;
}

void Player::set_time_control(const TimeControl& control) {
    // Some clients repeat the settings before every move, and that gives no time back.
    if (control == state_->time_control && control.system != TimeSystem::Unlimited) return;
    state_->time_control = control;
    state_->clocks.values.fill(Clock{control});
}

Clock& Player::clock(Color color) { return state_->clocks[color]; }

const PlayerOptions& Player::options() const { return state_->options; }

void Player::set_options(PlayerOptions options) {
    MoveChooser chooser{options.conduct, options.settings};
    state_->searches = playout::Searches{options.settings};
    state_->imitation.reset();
    state_->last_stand_in = StandIn::None;
    state_->chooser = std::move(chooser);
    state_->options = std::move(options);
}

void Player::set_level(int level) {
    PlayerOptions changed = options();
    changed.conduct.level = level;
    changed.conduct.rank.reset();
    set_options(std::move(changed));
}

void Player::set_rank(Rank rank) {
    PlayerOptions changed = options();
    changed.conduct.rank = rank;
    set_options(std::move(changed));
}

}  // namespace hayago
