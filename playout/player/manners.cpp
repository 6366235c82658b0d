#include "playout/player/manners.hpp"

#include <utility>

#include "playout/ending/handicap.hpp"
#include "playout/ending/margin.hpp"
#include "playout/ending/status.hpp"
#include "playout/ending/stones.hpp"

namespace hayago::playout {
namespace {

/// A full judgment takes well under this for each point of the board.
constexpr Seconds kJudgingTimePerPoint{0.001};

}  // namespace

Manners::Manners(const Conduct& conduct, Settings settings)
    : conduct_{conduct}, settings_{std::move(settings)}, random_{~settings_.seed} {}

void Manners::start_game() {
    despair_ = {};
    black_lead_.reset();
}

void Manners::prepare(const Game& game, Task& task) const {
    task.playouts = conduct_.level.playouts(task.playouts);
    task.extra_komi = dynamic_komi(game, black_lead_);
}

std::optional<Move> Manners::choose(const Game& game, const Snapshot& snapshot,
                                    const Occasion& occasion) {
    black_lead_ = sign_for(snapshot.to_move) * snapshot.score_lead;
    Despair& despair = despair_.at(static_cast<std::size_t>(snapshot.to_move));
    despair.note(game, snapshot);
    const bool may_resign = !conduct_.no_resign && occasion.dead_stones == DeadStones::Leave;
    if (may_resign && despair.calls_for_resigning(game)) return std::nullopt;

    const Candidate* drawn = conduct_.level.draw(snapshot, random_);
    const Candidate& choice = without_early_pass(
        game, snapshot, drawn != nullptr ? *drawn : best_for_margin(snapshot, game.size()));
    if (!may_be_finishing(game, snapshot, choice.move)) return choice.move;
    return finish(game, snapshot, choice, occasion);
}

Move Manners::finish(const Game& game, const Snapshot& snapshot, const Candidate& choice,
                     const Occasion& occasion) const {
    // Where dead stones count as alive, we must know all the more which of them can be captured.
    Rules rules = game.rules();
    const bool must_capture = std::exchange(rules.dead_stones_stay, false) || conduct_.capture_dead;
    Game with_marking = game;
    with_marking.set_rules(rules);

    const bool has_time = occasion.spare_time >= kJudgingTimePerPoint * game.size().area();
    const Judgment judgment =
        judge(with_marking, settings_, has_time ? Effort::Full : Effort::Hurried);
    return finishing_move(game, snapshot, choice, judgment,
                          must_capture ? DeadStones::Capture : occasion.dead_stones);
}

}  // namespace hayago::playout
