// The hayago program: joins each of its modes to standard input, output and error.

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

#include "gtp/benchmark/benchmark.hpp"
#include "gtp/command_line.hpp"
#include "gtp/commands/session.hpp"
#include "gtp/commands/table.hpp"
#include "gtp/format/review.hpp"
#include "gtp/json/server.hpp"
#include "gtp/protocol/system.hpp"
#include "gtp/terminal/review.hpp"

namespace hayago::gtp {
namespace {

constexpr int kBadUsage = 2;
constexpr int kInterrupted = 130;
constexpr std::int64_t kUsualAnalysisVisits = 1000;
constexpr std::chrono::seconds kBenchmarkTime{9};

constexpr std::string_view kGreeting =
    "hayago is waiting for GTP commands from a Go program. People want 'hayago play' or 'hayago "
    "review game.sgf'.\n";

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

Outputs standard_outputs(const Options& options) {
    Outputs outputs{.replies = system::write_output, .notes = system::write_error};
    if (!options.log.empty()) outputs.log = open_log(options.log);
    return outputs;
}

Settings with_warnings(Settings settings) {
    settings.warn = [](std::string_view text) {
        system::write_error(fmt::format("hayago: {}\n", text));
    };
    return settings;
}

void serve_gtp(const Options& options) {
    const Outputs outputs = standard_outputs(options);
    system::exit_when_dismissed();
    if (system::input_is_terminal()) system::write_error(kGreeting);
    // LizzieYzy deadlocks if such a name reaches it while it is still writing its first commands.
    if (lower_case(options.name).starts_with("kata")) std::this_thread::sleep_for(Seconds{1});
    const std::shared_ptr<Inbox> inbox = start_reading_input();
    Connection connection{*inbox, outputs};
    Session session{connection, options};
    while (connection.is_open()) {
        session.ponder();
        answer_next(connection, command_table(), session);
        session.save_record();  // After the reply, when the opponent's clock runs.
    }
    session.close_record();
}

void serve_analysis(const Options& options, const KataGoChoices& katago) {
    Limit limit = options.named_limit();
    const json::KataGoSettings& settings = options.katago;
    if (limit == Limit{} && !settings.max_visits && !settings.max_playouts && !settings.max_time) {
        limit.visits = kUsualAnalysisVisits;
    }
    const auto rules = options.rules_were_named ? std::optional{options.rules} : std::nullopt;
    const json::Defaults defaults{rules, limit, settings};
    json::Server server{{.settings = with_warnings(options.player.settings),
                         .defaults = defaults,
                         .version = options.version,
                         .quits_without_waiting = katago.quits_without_waiting},
                        standard_outputs(options)};
    system::exit_when_dismissed();
    if (!options.quiet) system::write_error("hayago: ready for queries\n");
    server.serve(*start_reading_input());
}

Console standard_console() {
    return {.output = system::write_output,
            .error = system::write_error,
            .has_colors = system::output_is_terminal() && std::getenv("NO_COLOR") == nullptr,
            .shows_progress = system::error_is_terminal(),
            .was_interrupted = system::was_interrupted};
}

void play(const PlayRequest& request, Options options) {
    options.player.settings = with_warnings(options.player.settings);
    system::exit_when_dismissed();
    Console console = standard_console();
    console.read_line = [inbox = start_reading_input()]() -> std::optional<std::string> {
        const std::optional<Line> line = inbox->take();
        return line ? std::optional{line->text} : std::nullopt;
    };
    console.catch_ctrl_c = system::catch_ctrl_c;
    play_on_console(request, options, console);
}

/// `work` is told of an interrupt by its console, and returns false if a file was bad.
template <class Request, class Work>
int work_on_files(const Work& work, const Request& request, Options options) {
    options.player.settings = with_warnings(options.player.settings);
    system::catch_dismissal();
    const bool is_all_good = work(request, options, standard_console());
    if (system::was_interrupted()) return kInterrupted;
    return is_all_good ? EXIT_SUCCESS : EXIT_FAILURE;
}

int run(const std::vector<std::string>& arguments) try {
    system::spare_address_space();
    const auto [action, options, katago, to_review, to_solve, to_play] =
        parse_command_line(arguments);
    for (const std::string& note : katago.notes) {
        system::write_error(fmt::format("hayago: {}\n", plain_line(note)));
    }
    switch (action) {
        case Action::Serve: serve_gtp(options); break;
        case Action::Analyze: serve_analysis(options, katago); break;
        case Action::Review: return work_on_files(review_files, to_review, options);
        case Action::Solve: return work_on_files(solve_files, to_solve, options);
        case Action::Play: play(to_play, options); break;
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
