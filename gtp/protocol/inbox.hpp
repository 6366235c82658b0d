#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace hayago::gtp {

/// Room for a sequence of 100,000 moves.
inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20U;

struct Line {
    std::string text{};
    bool is_too_long = false;  ///< If so, `text` is only its beginning.
};

/// Carries input from the thread that reads it to the thread that answers, which can thus notice
/// a new line in mid-search. Its memory is bounded, whatever is sent.
class Inbox {
public:
    // For the reading thread.

    /// Takes any piece of the input. Waits while too many lines are unanswered.
    void receive(std::string_view bytes);
    /// The input has ended. An unfinished last line counts as a line.
    void close();

    // For the answering thread.

    /// Waits for the next line. Gives nothing once the input has ended and every line is taken.
    [[nodiscard]] std::optional<Line> take();
    /// Whether `take` would return at once.
    [[nodiscard]] bool has_news() const;
    [[nodiscard]] bool has_line() const;
    /// Whether the next line is GoGui's `# interrupt`, which asks the running command to finish.
    [[nodiscard]] bool has_interrupt() const;

private:
    void deliver(Line line);

    std::string unfinished_;
    bool is_skipping_ = false;  // Through the rest of a line that was too long.

    mutable std::mutex mutex_;  // Guards all that follows.
    std::condition_variable changed_;
    std::deque<Line> lines_;
    std::size_t queued_bytes_ = 0;
    bool is_closed_ = false;
};

}  // namespace hayago::gtp
