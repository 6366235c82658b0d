#include "gtp/protocol/inbox.hpp"

#include <utility>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

constexpr std::size_t kMaxQueuedBytes = 4 * kMaxLineBytes;

std::size_t bytes_held_by(const Line& line) { return sizeof(Line) + line.text.size(); }

}  // namespace

void Inbox::receive(std::string_view bytes) {
    for (const char byte : bytes) {
        if (byte == '\n') {
            if (!is_skipping_) deliver({.text = std::exchange(unfinished_, {})});
            is_skipping_ = false;
        } else if (is_skipping_) {
            continue;
        } else if (unfinished_.size() < kMaxLineBytes) {
            unfinished_ += byte;
        } else {
            // The refusal does not wait for an end of line that may never come.
            deliver({.text = std::exchange(unfinished_, {}), .is_too_long = true});
            is_skipping_ = true;
        }
    }
}

void Inbox::close() {
    if (!unfinished_.empty()) receive("\n");
    const std::scoped_lock lock{mutex_};
    is_closed_ = true;
    changed_.notify_all();
}

void Inbox::deliver(Line line) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return queued_bytes_ < kMaxQueuedBytes; });
    queued_bytes_ += bytes_held_by(line);
    lines_.push_back(std::move(line));
    changed_.notify_all();
}

std::optional<Line> Inbox::take() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return is_closed_ || !lines_.empty(); });
    if (lines_.empty()) return std::nullopt;
    Line line = std::move(lines_.front());
    lines_.pop_front();
    queued_bytes_ -= bytes_held_by(line);
    changed_.notify_all();
    return line;
}

bool Inbox::has_news() const {
    const std::scoped_lock lock{mutex_};
    return is_closed_ || !lines_.empty();
}

bool Inbox::has_line() const {
    const std::scoped_lock lock{mutex_};
    return !lines_.empty();
}

bool Inbox::has_interrupt() const {
    const std::scoped_lock lock{mutex_};
    return !lines_.empty() && trim(lines_.front().text) == "# interrupt";
}

}  // namespace hayago::gtp
