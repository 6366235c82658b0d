#include "gtp/protocol/connection.hpp"

#include <utility>

#include <fmt/core.h>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp {
namespace {

/// Ends each line, and drops blank ones, which would end the reply.
std::string as_reply_lines(std::string_view text) {
    std::string lines;
    for (const std::string_view line : split(text, '\n')) {
        if (!trim(line).empty()) lines.append(line).append("\n");
    }
    return lines;
}

}  // namespace

Connection::Connection(Inbox& inbox, Outputs outputs)
    : inbox_{inbox}, outputs_{std::move(outputs)} {}

std::optional<Request> Connection::next_request() {
    const std::optional<Line> line = inbox_.take();
    if (!line) {
        hang_up();
        return std::nullopt;
    }
    constexpr std::size_t kEnoughForId = 64;
    const std::string_view text =
        std::string_view{line->text}.substr(0, line->is_too_long ? kEnoughForId : kMaxLineBytes);
    log("<< ", trim(text));

    std::optional<Request> request = parse_request(text);
    id_ = request ? request->id : "";
    if (line->is_too_long) {
        fail(fmt::format("line too long: the limit is {} bytes", kMaxLineBytes));
        return std::nullopt;
    }
    return request;
}

void Connection::succeed(std::string_view text) { reply('=', text); }

void Connection::fail(std::string_view message) {
    if (is_streaming_) {
        // Success has been promised, and the client would take the message for data.
        note(fmt::format("hayago: {}\n", message));
        message = {};
    }
    reply('?', message);
}

void Connection::reply(char sign, std::string_view text) {
    std::string lines = as_reply_lines(text);
    if (!std::exchange(is_streaming_, false)) {
        const bool first_line_is_empty = lines.empty() || text.starts_with('\n');
        lines = fmt::format("{}{} {}{}", sign, id_, first_line_is_empty ? "\n" : "", lines);
    }
    log(">> ", lines);
    outputs_.replies(lines + '\n');
}

void Connection::open_stream() {
    is_streaming_ = true;
    log(">> =", id_.empty() ? " " : id_);
    outputs_.replies(fmt::format("={}\n", id_));
}

void Connection::stream(std::string_view line) const {
    if (!line.empty()) outputs_.replies(fmt::format("{}\n", line));
}

void Connection::note(std::string_view lines) const {
    log("   ", lines);
    show(lines);
}

void Connection::log(std::string_view prefix, std::string_view lines) const {
    for (const std::string_view line : split(lines, '\n')) {
        outputs_.log(fmt::format("{}{}", prefix, line));
    }
}

}  // namespace hayago::gtp
