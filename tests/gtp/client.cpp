#include "tests/gtp/client.hpp"

#include <fstream>
#include <iterator>
#include <random>
#include <utility>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "gtp/command_line.hpp"
#include "gtp/commands/table.hpp"

namespace hayago::gtp {
namespace {

Options options_for_tests(std::string_view flags) {
    constexpr std::string_view kQuick = "--threads 1 --seed 1 --memory 16 --playouts 64";
    return parse_command_line(words_of(fmt::format("{} {}", kQuick, flags))).options;
}

std::vector<std::string> as_strings(const std::vector<std::string_view>& pieces) {
    return {pieces.begin(), pieces.end()};
}

}  // namespace

Client::Client(std::string_view flags)
    : connection{inbox,
                 {.replies = [this](std::string_view text) { output += text; },
                  .notes = [this](std::string_view text) { notes += text; },
                  .log = [this](std::string_view line) { log.append(line).append("\n"); }}},
      session{connection, options_for_tests(flags), {.now = [this] { return look_at_clock(); }}} {}

std::string Client::exchange(std::string_view bytes) {
    output.clear();
    inbox.receive(bytes);
    while (connection.is_open() && inbox.has_news()) {
        answer_next(connection, command_table(), session);
    }
    return output;
}

std::string Client::ask(std::string_view command) {
    const std::string reply = exchange(fmt::format("{}\n", command));
    EXPECT_EQ(reply.find("\n\n"), reply.size() - 2) << command << " gave " << reply;
    return std::string{trim(reply)};
}

std::string Client::run(std::string_view commands) {
    std::string reply = "=";
    for (const std::string_view command : split(commands, ';')) {
        reply = ask(command);
        EXPECT_THAT(reply, testing::StartsWith("=")) << command;
    }
    return std::string{trim(std::string_view{reply}.substr(1))};
}

void Client::expect_refusal(std::string_view command, std::string_view cause) {
    SCOPED_TRACE(command);
    const std::string before = state();
    const std::string reply = ask(command);
    EXPECT_THAT(reply, testing::StartsWith("? "));
    EXPECT_THAT(reply, testing::HasSubstr(std::string{cause}));
    EXPECT_EQ(state(), before);
}

std::string Client::state() {
    const Clock& clock = session.player().clock(Color::Black);
    return run("showboard") + run("printsgf") + run("hayago-param") + run("hayago-tune") +
           fmt::format("{} {} {}", clock.main_left().count(), clock.period_left().count(),
                       clock.count_left());
}

void Client::set_up(std::string_view diagram) {
    const Board board = Board::from_diagram(diagram);
    run(fmt::format("boardsize {} {}", board.size().width, board.size().height));
    for (const Color color : {Color::Black, Color::White}) {
        for (const Point stone : board.stones(color)) run("play " + to_string(Move{color, stone}));
    }
}

void Client::send_when(std::function<bool()> is_time, std::string bytes) {
    is_time_ = std::move(is_time);
    late_bytes_ = std::move(bytes);
}

void Client::send_after(Seconds delay, std::string bytes) {
    send_when([this, time = now + delay] { return now >= time; }, std::move(bytes));
}

Seconds Client::look_at_clock() {
    now += tick;
    if (is_time_ && is_time_()) {
        is_time_ = nullptr;
        late_bytes_.empty() ? inbox.close() : inbox.receive(late_bytes_);
    }
    return now;
}

std::vector<std::string> words_of(std::string_view text) { return as_strings(split(text, ' ')); }

std::vector<std::string> lines_of(std::string_view text) { return as_strings(split(text, '\n')); }

std::string read_file(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    EXPECT_TRUE(file.is_open()) << path;
    return {std::istreambuf_iterator<char>{file}, {}};
}

ScratchFolder::ScratchFolder()
    : root_{std::filesystem::temp_directory_path() /
            fmt::format("hayago-test-{}", std::random_device{}())} {
    std::filesystem::create_directory(root_);
}

ScratchFolder::~ScratchFolder() { std::filesystem::remove_all(root_); }

std::string ScratchFolder::write(std::string_view name, std::string_view text) const {
    std::ofstream{root_ / name, std::ios::binary} << text;
    return path(name);
}

}  // namespace hayago::gtp
