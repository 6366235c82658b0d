#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include <hayago/player.hpp>
#include <hayago/sgf_tree.hpp>

// Where a game went wrong.
namespace hayago {

inline constexpr std::size_t kMaxReviewedMoves = 2'000;

/// From 2, 4 and 8 points lost.
enum class Grade : std::uint8_t { Sound, Doubtful, Mistake, Blunder };

/// On 19x19 the middle game is moves 51 to 150. Other boards go by their area.
enum class Stage : std::uint8_t { Opening, MiddleGame, Endgame };

inline constexpr std::array kStages{Stage::Opening, Stage::MiddleGame, Stage::Endgame};

/// Of the move with that number, from 1.
[[nodiscard]] Stage stage_of(std::size_t number, Size size);

[[nodiscard]] std::string_view to_string(Grade grade);  ///< Such as "blunder".
[[nodiscard]] std::string_view to_string(Stage stage);  ///< Such as "middle game".

/// How a position stands for Black.
struct Standing {
    double win_rate = 0.5;
    double score_lead = 0;
};

struct ReviewedMove {
    std::size_t number = 0;  ///< From 1.
    Move move;
    std::vector<Move> best_line{};  ///< Never empty. It starts with the engine's own choice.
    double points_lost = 0;         ///< The mover's, and never below zero.
    Standing after{};
    Stage stage = Stage::Opening;

    [[nodiscard]] const Move& best() const { return best_line.front(); }
    [[nodiscard]] Grade grade() const;
};

/// One player's moves in one stage.
struct StageSummary {
    int moves = 0;
    int mistakes = 0;  ///< With the blunders.
    double points_lost = 0;
};

struct Review {
    Size size{};
    Standing start{};
    std::vector<ReviewedMove> moves{};  ///< From the first on, as far as the review has come.
    bool is_complete = false;
    Terms terms{};  ///< What the game was taken to be played under.

    /// Those that are not sound, the worst first.
    [[nodiscard]] std::vector<ReviewedMove> worst_moves(Color color) const;
    [[nodiscard]] StageSummary summary(Color color, Stage stage) const;
};

struct ReviewOptions {
    Settings settings{};
    /// For each position, on average. With none, a 19x19 game takes about a minute.
    Limit limit{};
    /// Rules and komi for a record that names none. Flaws in a record are always repaired.
    sgf::ReplayOptions replay{};
};

/// Looks at every position of a record, and then harder at the moves that look worst.
class Reviewer {
public:
    /// Throws sgf::Error for a bad record or one of over kMaxReviewedMoves, and
    /// std::invalid_argument for bad settings.
    explicit Reviewer(sgf::Record record, const ReviewOptions& options = {},
                      TimeSource now = steady_time);
    Reviewer(Reviewer&& other) noexcept;
    Reviewer& operator=(Reviewer&& other) noexcept;
    ~Reviewer();

    /// Works for about a millisecond. False once there is nothing left to do.
    bool step();
    [[nodiscard]] double progress() const;  ///< From 0 to 1.
    [[nodiscard]] Review review() const;    ///< What is known so far.

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Steps a Reviewer to the end.
[[nodiscard]] Review review_game(const sgf::Record& record, const ReviewOptions& options = {});

/// Writes a review of a tree's main line into it: comments, marks, better lines, and Sabaki's
/// graph. It takes the place of an earlier one, unless it was stopped short of that. All that
/// people have written stays. Throws std::invalid_argument if it is of another game.
///
/// A review whose terms have been left as they were made gets those of the record.
void annotate(sgf::Tree& tree, const Review& review);
/// The review that a tree holds, as far as it is of the present main line and terms.
[[nodiscard]] std::optional<Review> stored_review(const sgf::Tree& tree);
/// Takes out what `annotate` put in, and keeps what people have added or changed since.
void remove_review(sgf::Tree& tree);

}  // namespace hayago
