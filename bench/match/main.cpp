// hayago-match plays two GTP engines against each other. Start reading at match.hpp.

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>

#include "bench/match/flags.hpp"
#include "bench/match/report.hpp"

namespace hayago::match {
namespace {

StopFlag stop_flag;
std::atomic<int> caught_signal;

void stop_on_signal(int signal) {
    caught_signal = signal;
    stop_flag = true;
}

// Left to the flush at exit, a full disk would go unnoticed.
void print_result(const std::string& text) {
    if (std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return;
    throw std::system_error{errno, std::generic_category(), "cannot write to standard output"};
}

int play_match(const Setup& setup, const Plan& plan) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // Under nohup a hang-up must stay ignored.
        if (std::signal(signal, stop_on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    // On a terminal the bar is wiped and redrawn; in a file each state gets a line.
    const bool redraw = ::isatty(STDERR_FILENO) != 0;
    const auto show_progress = [&](int done, int total, const Results& so_far) {
        fmt::print(stderr, "{}{}", progress_bar(done, total, so_far, plan.sprt),
                   redraw ? "\x1b[K\r" : "\n");
    };
    const auto show_note = [](const std::string& note) { fmt::print(stderr, "{}\n", note); };
    const Results results = run_match(setup, plan, stop_flag, show_progress, show_note);
    if (redraw) fmt::print(stderr, "\n");
    print_result(report(results, plan.sprt));

    if (caught_signal == 0) return 0;
    fmt::print(stderr, "Interrupted. The same command resumes the match.\n");
    return 128 + caught_signal;
}

int serve(const std::vector<std::string>& arguments) {
    Request request;
    try {
        request = parse_flags(arguments);
    } catch (const std::logic_error& error) {
        fmt::print(stderr, "hayago-match: {}\nTry hayago-match --help.\n", error.what());
        return 2;
    }
    if (!request.message.empty()) {
        print_result(request.message);
    } else if (!request.logs_to_report.empty()) {
        print_result(report(read_logs(request.logs_to_report), request.plan.sprt));
    } else {
        return play_match(request.setup, request.plan);
    }
    return 0;
}

}  // namespace
}  // namespace hayago::match

int main(int argc, char** argv) {
    try {
        return hayago::match::serve({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        fmt::print(stderr, "\nhayago-match: {}\n", error.what());
        return 1;
    }
}
