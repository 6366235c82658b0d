// Which positions of a game are searched, for how long, and what that says of each move.

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <hayago/review.hpp>

namespace hayago {
namespace {

/// One pass over a game. Each after the first is over the moves that now look worst.
struct Round {
    double share_of_effort;
    double share_of_moves;
};

constexpr std::array kRounds{Round{0.3, 1}, Round{0.3, 0.16}, Round{0.4, 0.07}};
constexpr double kFewestMovesInRound = 6;

constexpr Seconds kUsualTimePerPoint{58.0 / 361};
constexpr Seconds kLongestUsualLook{0.5};

/// What a search has found of one position.
struct Finding {
    Standing standing;
    std::vector<Move> line;
    double effort = 0;  ///< In units of the limit.
};

/// A position next to a move. Where a record runs smoothly, one move's `after` is the next one's
/// `before`.
struct Spot {
    std::size_t move = 0;
    bool is_after = false;
    std::optional<Finding> finding{};
};

Limit times(const Limit& limit, double factor) {
    const auto count = [=](std::optional<std::int64_t> usual) -> std::optional<std::int64_t> {
        if (!usual) return std::nullopt;
        return std::llround(std::clamp(factor * static_cast<double>(*usual), 2.0, 1e15));
    };
    return {.playouts = count(limit.playouts),
            .time = limit.time ? std::optional{*limit.time * factor} : std::nullopt,
            .visits = count(limit.visits),
            .total_visits = count(limit.total_visits)};
}

/// A search flatters the side that has just chosen, whose weaker answers are in the average. So it
/// is read halfway between the best move and the best reply.
Standing standing_in(const Snapshot& snapshot) {
    const std::vector<LineStep>& steps = snapshot.candidates.front().steps;
    const LineStep& reply = steps.at(steps.size() > 1 ? 1 : 0);
    const double win_rate = (steps.front().win_rate + reply.win_rate) / 2;
    const double lead = (steps.front().score_lead + reply.score_lead) / 2;
    return snapshot.to_move == Color::Black ? Standing{win_rate, lead}
                                            : Standing{1 - win_rate, -lead};
}

}  // namespace

class Reviewer::State {
public:
    State(sgf::Record record, const ReviewOptions& options, TimeSource now)
        : record_{std::move(record)},
          replay_{options.replay},
          player_{{.settings = options.settings}, std::move(now)},
          limit_{options.limit} {
        if (record_.moves.size() > kMaxReviewedMoves) {
            throw sgf::Error{"the game is past the limit of " + std::to_string(kMaxReviewedMoves) +
                             " moves for a review"};
        }
        replay_.before_move.reset();
        terms_ = sgf::terms_of(record_, replay_);
        // Each repair is reported once, however often the game is replayed.
        const sgf::Warn quiet = [](const std::string&) {};
        if (!replay_.on_repair) replay_.on_repair = quiet;
        static_cast<void>(sgf::replay(record_, replay_));
        replay_.on_repair = quiet;

        lay_out_spots();
        if (limit_ == Limit{}) {
            const Seconds whole = kUsualTimePerPoint * record_.size.area();
            limit_.time = std::min(whole / static_cast<double>(spots_.size()), kLongestUsualLook);
        }
        plan_round();
    }

    bool step() {
        if (is_complete()) return false;
        if (!std::exchange(is_searching_, true)) {
            // A kept tree would make one side of a move deeper than the other.
            player_.forget();
            player_.start(game_at(spots_[plan_[done_]]), {.limit = times(limit_, effort_)});
        }
        if (player_.step()) return true;
        is_searching_ = false;
        take_in(player_.snapshot(), spots_[plan_[done_++]]);
        while (done_ == plan_.size() && ++round_ < kRounds.size()) plan_round();
        return !is_complete();
    }

    [[nodiscard]] double progress() const {
        if (is_complete()) return 1;
        double share = kRounds[round_].share_of_effort * static_cast<double>(done_) /
                       static_cast<double>(plan_.size());
        for (std::size_t round = 0; round < round_; ++round) {
            share += kRounds[round].share_of_effort;
        }
        return share;
    }

    [[nodiscard]] Review review() const {
        Review review{.size = record_.size, .is_complete = is_complete(), .terms = terms_};
        if (const auto& first = spots_.front().finding) review.start = first->standing;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            const auto& before = spots_[before_[i]].finding;
            const auto& after = spots_[before_[i] + 1].finding;
            if (!before || !after) break;
            const Move move = record_.moves[i];
            const double drop = (move.color == Color::Black ? 1 : -1) *
                                (before->standing.score_lead - after->standing.score_lead);
            // What only comes to light after the engine's own choice is no fault of the player's.
            const bool is_best = move == before->line.front();
            review.moves.push_back({.number = i + 1,
                                    .move = move,
                                    .best_line = before->line,
                                    .points_lost = is_best ? 0 : std::max(drop, 0.0),
                                    .after = after->standing,
                                    .stage = stage_of(i + 1, record_.size)});
        }
        return review;
    }

private:
    [[nodiscard]] bool is_complete() const { return round_ == kRounds.size(); }

    void lay_out_spots() {
        spots_.emplace_back();
        for (std::size_t i = 0; i < record_.moves.size(); ++i) {
            const bool is_smooth =
                i == 0 || (record_.moves[i].color != record_.moves[i - 1].color &&
                           std::ranges::count(record_.setups, i, &sgf::Setup::after_moves) == 0);
            if (!is_smooth) spots_.push_back({.move = i});
            before_.push_back(spots_.size() - 1);
            spots_.push_back({.move = i, .is_after = true});
        }
    }

    [[nodiscard]] Game game_at(const Spot& spot) const {
        sgf::ReplayOptions options = replay_;
        options.before_move = spot.move + 1;
        Game game = sgf::replay(record_, options);
        if (!spot.is_after) return game;
        const Move move = record_.moves[spot.move];
        if (!game.play(move, Enforce::Nothing)) {  // It needs a repair.
            options.before_move = spot.move + 2;
            game = sgf::replay(record_, options);
            game.set_to_move(opponent(move.color));
        }
        return game;
    }

    [[nodiscard]] std::set<std::size_t> spots_of_worst_moves(double share) const {
        std::vector<ReviewedMove> moves = review().moves;
        std::ranges::stable_sort(moves, std::greater{}, &ReviewedMove::points_lost);
        const double wanted =
            std::max(share * static_cast<double>(moves.size()), kFewestMovesInRound);
        moves.resize(std::min(moves.size(), static_cast<std::size_t>(wanted)));
        std::set<std::size_t> spots;
        for (const ReviewedMove& move : moves) {
            spots.insert({before_[move.number - 1], before_[move.number - 1] + 1});
        }
        return spots;
    }

    void plan_round() {
        const Round& round = kRounds.at(round_);
        plan_.clear();
        done_ = 0;
        if (round_ == 0) {
            for (std::size_t spot = 0; spot < spots_.size(); ++spot) plan_.push_back(spot);
        } else {
            const std::set<std::size_t> spots = spots_of_worst_moves(round.share_of_moves);
            plan_.assign(spots.begin(), spots.end());
        }
        effort_ = round.share_of_effort * static_cast<double>(spots_.size()) /
                  std::max(static_cast<double>(plan_.size()), 1.0);
    }

    /// Searches of one position err apart, so they are averaged, by their effort.
    void take_in(const Snapshot& snapshot, Spot& spot) const {
        Finding found{.standing = standing_in(snapshot),
                      .line = snapshot.candidates.front().line,
                      .effort = effort_};
        if (const std::optional<Finding>& earlier = spot.finding) {
            found.effort += earlier->effort;
            const double share = earlier->effort / found.effort;
            auto& [win_rate, lead] = found.standing;
            win_rate = std::lerp(win_rate, earlier->standing.win_rate, share);
            lead = std::lerp(lead, earlier->standing.score_lead, share);
        }
        spot.finding = std::move(found);
    }

    sgf::Record record_;
    sgf::ReplayOptions replay_;
    Terms terms_;
    Player player_;
    Limit limit_;
    std::vector<Spot> spots_;
    std::vector<std::size_t> before_;  // For each move, its spot. The next is the one after it.

    std::size_t round_ = 0;
    std::vector<std::size_t> plan_;  // The round's spots.
    std::size_t done_ = 0;
    double effort_ = 0;  // For each of them.
    bool is_searching_ = false;
};

Reviewer::Reviewer(sgf::Record record, const ReviewOptions& options, TimeSource now)
    : state_{std::make_unique<State>(std::move(record), options, std::move(now))} {}
Reviewer::Reviewer(Reviewer&& other) noexcept = default;
Reviewer& Reviewer::operator=(Reviewer&& other) noexcept = default;
Reviewer::~Reviewer() = default;

bool Reviewer::step() { return state_->step(); }

double Reviewer::progress() const { return state_->progress(); }

Review Reviewer::review() const { return state_->review(); }

Review review_game(const sgf::Record& record, const ReviewOptions& options) {
    Reviewer reviewer{record, options};
    while (reviewer.step()) {
    }
    return reviewer.review();
}

}  // namespace hayago
