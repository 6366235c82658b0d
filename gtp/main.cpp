// The hayago program: joins a Session to standard input, output and error.

#include <array>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <fstream>
#include <memory>
#include <thread>

#include <fmt/chrono.h>
#include <fmt/core.h>

#include "gtp/benchmark.hpp"
#include "gtp/command_line.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/session.hpp"
#include "gtp/system.hpp"

namespace hayago::gtp {
namespace {

constexpr int kBadUsage = 2;
constexpr std::chrono::seconds kBenchmarkTime{9};

constexpr std::string_view kGreeting = R"(This is hayago, a Go engine. It speaks GTP. Try:
    boardsize 9
    genmove black
    showboard
Then 'play white D4' is your move, 'help' lists the commands and 'quit' leaves.
)";

Sink open_log(const std::filesystem::path& path) {
    const auto file = std::make_shared<std::ofstream>(path, std::ios::app);
    if (!*file) throw Failure{fmt::format("--log: cannot write to {}", path.string())};
    return [file](std::string_view line) {
        using namespace std::chrono_literals;
        const auto now = std::chrono::system_clock::now();
        const std::tm utc = fmt::gmtime(std::chrono::system_clock::to_time_t(now));
        file->clear();  // A disk that was full may have room again.
        *file << fmt::format("{:%FT%T}.{:03}Z {}\n", utc, now.time_since_epoch() % 1s / 1ms, line)
              << std::flush;
    };
}

/// The thread shares the inbox, because it may still be waiting for input when we quit.
std::shared_ptr<Inbox> start_reading_input() {
    auto inbox = std::make_shared<Inbox>();
    std::thread{[inbox] {
        std::array<char, 4096> buffer{};
        for (auto bytes = system::read_input(buffer); !bytes.empty();
             bytes = system::read_input(buffer)) {
            inbox->receive(bytes);
        }
        inbox->close();
    }}.detach();
    return inbox;
}

void serve_standard_streams(const Options& options) {
    Outputs outputs{.replies = system::write_output, .notes = system::write_error};
    if (!options.log.empty()) outputs.log = open_log(options.log);

    system::exit_when_dismissed();
    if (system::input_is_terminal()) system::write_error(kGreeting);
    const std::shared_ptr<Inbox> inbox = start_reading_input();
    Connection connection{*inbox, outputs};
    Session session{connection, options};
    while (connection.is_open()) {
        session.ponder();
        answer_next(connection, command_table(), session);
    }
}

int run(const std::vector<std::string>& arguments) try {
    const auto [action, options] = parse_command_line(arguments);
    switch (action) {
        case Action::Serve: serve_standard_streams(options); break;
        case Action::Benchmark:
            run_benchmark(options.player.settings, kBenchmarkTime, system::write_output);
            break;
        case Action::ShowHelp: system::write_output(help_text()); break;
        case Action::ShowVersion:
            system::write_output(fmt::format("hayago {} ({} kernel)\n", version(),
                                             to_string(options.player.settings.kernel)));
    }
    return EXIT_SUCCESS;
} catch (const Failure& failure) {
    system::write_error(fmt::format("hayago: {}\nSee 'hayago --help'.\n", failure.what()));
    return kBadUsage;
} catch (const std::exception& error) {
    system::write_error(fmt::format("hayago: {}\n", error.what()));
    return EXIT_FAILURE;
}

}  // namespace
}  // namespace hayago::gtp

int main(int argc, char** argv) { return hayago::gtp::run({argv + 1, argv + argc}); }
