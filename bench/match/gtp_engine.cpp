#include "bench/match/gtp_engine.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "engine/sgf/text.hpp"

namespace hayago::match {
namespace {

constexpr std::size_t kMaxReplyLength = 200;
constexpr Seconds kTimeToQuit{1};

Deadline from_now(Seconds wait) { return std::chrono::steady_clock::now() + wait; }

// UTF-8 sorts as its code points do.
bool is_control(std::string_view letter) {
    return letter < " " || (letter > "~" && letter < "\u00A0");
}

// Replies end up in logs, game records and terminals.
std::string printable(std::string_view bytes) {
    const std::string whole = sgf::to_utf8(bytes, "UTF-8");
    std::string text;
    for (std::string_view rest = whole; !rest.empty() && text.size() < kMaxReplyLength;) {
        const int length = std::max(std::countl_one(static_cast<unsigned char>(rest.front())), 1);
        const std::string_view letter = rest.substr(0, length);
        rest.remove_prefix(letter.size());
        text += is_control(letter) ? " " : letter;
        if (text == " ") text.clear();
    }
    text.erase(text.find_last_not_of(' ') + 1);
    return text;
}

}  // namespace

Count parse_count(std::string_view text) {
    if (text == "0") return 0.0;
    const std::optional<Color> leader = parse_color(text.substr(0, 1));
    if (!leader || text.substr(1, 1) != "+") return std::nullopt;
    double points = 0;
    const std::errc error = std::from_chars(text.data() + 2, text.data() + text.size(), points).ec;
    if (error != std::errc{} || !std::isfinite(points) || points < 0) return std::nullopt;
    return leader == Color::Black ? points : -points;
}

GtpEngine::~GtpEngine() {
    if (!in_step_) return;
    try {
        // Wait for the end of its output, so that it can finish any files of its own.
        process_->write("quit\n");
        const Deadline deadline = from_now(kTimeToQuit);
        while (true) static_cast<void>(process_->read_line(deadline));
    } catch (const std::exception&) {
        process_.reset();
    }
}

void GtpEngine::begin(const Game& game) {
    try {
        if (in_step_) return set_up(game);
    } catch (const Breakdown&) {
        // It died between games, which costs it nothing.
    }
    try {
        start();
        set_up(game);
    } catch (const Breakdown& breakdown) {
        throw std::runtime_error{fmt::format("cannot start '{}': it {}; see {}", launch_.command,
                                             breakdown.what(), launch_.error_file.string())};
    }
}

void GtpEngine::start() {
    process_.emplace(launch_.command, launch_.error_file, stop_);
    const Reply name = ask("name");
    const Reply version = ask("version");
    name_ = name.success ? name.text : "unnamed";
    // Some engines follow their version with a greeting.
    if (version.success) name_ += ' ' + version.text.substr(0, version.text.find_first_of(" :"));
}

void GtpEngine::set_up(const Game& game) {
    require(fmt::format("boardsize {}", game.size().width));
    require("clear_board");
    // GTP has no standard way to name rules. An engine that lacks this one needs flags for them.
    ask(fmt::format("kgs-rules {}", game.rules().name()));
    require(fmt::format("komi {}", game.komi()));
    if (const std::optional<TimeControl>& time = launch_.time) {
        require(fmt::format("time_settings {} {} {}", time->main, time->period, time->stones));
    }
    if (game.handicap() == 0) return;
    std::string command = "set_free_handicap";
    for (const Point stone : game.start().stones(Color::Black)) command += ' ' + to_string(stone);
    require(command);
}

void GtpEngine::require(const std::string& command) {
    const Reply reply = ask(command);
    if (reply.success) return;
    throw std::runtime_error{
        fmt::format("'{}' refuses '{}': {}", launch_.command, command, reply.text)};
}

GtpEngine::Reply GtpEngine::ask(const std::string& command, Seconds timeout) {
    in_step_ = false;
    try {
        process_->write(command + '\n');
        Reply reply = read_reply(from_now(timeout));
        in_step_ = true;
        return reply;
    } catch (const Breakdown& breakdown) {
        throw Breakdown{breakdown.kind(), fmt::format("{} at '{}'", breakdown.what(), command)};
    }
}

GtpEngine::Reply GtpEngine::read_reply(Deadline deadline) {
    std::string line;
    // Banners and other chatter before a reply are let pass.
    while (!line.starts_with('=') && !line.starts_with('?')) line = process_->read_line(deadline);
    while (!process_->read_line(deadline).empty()) {
    }
    return {.success = line.starts_with('='), .text = printable(line.substr(1))};
}

bool GtpEngine::play(Move move) { return ask("play " + to_string(move)).success; }

Count GtpEngine::count() {
    const Reply reply = ask("final_score");
    return reply.success ? parse_count(reply.text) : std::nullopt;
}

}  // namespace hayago::match
