#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "gtp/protocol/inbox.hpp"
#include "gtp/protocol/request.hpp"

namespace hayago::gtp {

/// Writes text at once and whole.
using Sink = std::function<void(std::string_view text)>;

struct Outputs {
    Sink replies = [](std::string_view) {};  ///< Standard output: GTP and nothing else.
    Sink notes = [](std::string_view) {};    ///< Standard error: for people.
    Sink log = [](std::string_view) {};      ///< Is given single lines, with no line end.
};

/// The engine's end of a GTP conversation: it frames replies and streams, and knows no Go.
///
/// Each request must be ended by exactly one `succeed` or `fail`.
class Connection {
public:
    Connection(Inbox& inbox, Outputs outputs);

    /// Waits for a line. Gives nothing if it holds no command, or if the conversation is over.
    [[nodiscard]] std::optional<Request> next_request();
    void succeed(std::string_view text);
    void fail(std::string_view message);

    /// Promises success now, so that lines can follow while the command runs. The text given to
    /// `succeed` then becomes the last of them.
    void open_stream();
    void stream(std::string_view line) const;

    /// Writes whole lines for people.
    void note(std::string_view lines) const;
    /// As `note`, for passing updates that do not belong in the log.
    void show(std::string_view lines) const { outputs_.notes(lines); }

    void hang_up() { is_open_ = false; }
    [[nodiscard]] bool is_open() const { return is_open_; }
    [[nodiscard]] const Inbox& inbox() const { return inbox_; }

private:
    void reply(char sign, std::string_view text);
    void log(std::string_view prefix, std::string_view lines) const;

    Inbox& inbox_;
    Outputs outputs_;
    std::string id_;
    bool is_streaming_ = false;
    bool is_open_ = true;
};

}  // namespace hayago::gtp
