#include "gtp/protocol/system.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <poll.h>
#include <sched.h>
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/resource.h>
#endif
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "gtp/protocol/quota.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp::system {
namespace {

constexpr int kInput = 0;
constexpr int kOutput = 1;
constexpr int kError = 2;

/// Nothing is buffered and files are replaced in one step, so there is nothing to tidy.
[[noreturn]] void leave_now(int /*signal*/ = 0) { std::_Exit(EXIT_SUCCESS); }

std::atomic<bool> interrupted = false;
std::atomic<bool> catches_dismissal = false;

void note_interrupt(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

int hardware_threads() {
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

#ifdef _WIN32

std::ptrdiff_t read_some(std::span<char> buffer) {
    return _read(kInput, buffer.data(), static_cast<unsigned>(buffer.size()));
}

std::ptrdiff_t write_some(int file, std::string_view text) {
    return _write(file, text.data(), static_cast<unsigned>(text.size()));
}

bool has_room(int /*file*/) { return true; }

bool is_terminal(int file) { return _isatty(file) != 0; }

#else

/// Repeats a transfer that a signal cut short, or that a non-blocking pipe put off.
template <class Transfer>
std::ptrdiff_t patiently(int file, short event, const Transfer& transfer) {
    for (;;) {
        const std::ptrdiff_t count = transfer();
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
        pollfd ready{.fd = file, .events = event, .revents = 0};
        poll(&ready, 1, -1);
    }
}

std::ptrdiff_t read_some(std::span<char> buffer) {
    return patiently(kInput, POLLIN, [&] { return ::read(kInput, buffer.data(), buffer.size()); });
}

std::ptrdiff_t write_some(int file, std::string_view text) {
    return patiently(file, POLLOUT, [&] { return ::write(file, text.data(), text.size()); });
}

bool has_room(int file) {
    pollfd ready{.fd = file, .events = POLLOUT, .revents = 0};
    return poll(&ready, 1, 0) != 0;
}

bool is_terminal(int file) { return isatty(file) != 0; }

/// Asking for no event still reports errors, and a pipe without a reader is one.
void watch_output() {
    pollfd output{.fd = kOutput, .events = 0, .revents = 0};
    while (poll(&output, 1, -1) < 0 && errno == EINTR) {
    }
    if ((output.revents & (POLLERR | POLLHUP)) != 0) leave_now();
}

#endif

bool write_all(int file, std::string_view text) {
    while (!text.empty()) {
        const std::ptrdiff_t count = write_some(file, text);
        if (count <= 0) return false;
        text.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
}

}  // namespace

std::string_view read_input(std::span<char> buffer) {
    const std::ptrdiff_t count = std::max<std::ptrdiff_t>(read_some(buffer), 0);
    return {buffer.data(), static_cast<std::size_t>(count)};
}

void write_output(std::string_view text) {
    if (write_all(kOutput, text)) return;
    if (catches_dismissal) {
        if (errno != EPIPE && !interrupted) {
            write_error("hayago: cannot write to standard output\n");
        }
        interrupted = true;
        return;
    }
    if (errno == EPIPE) leave_now();
    write_error("hayago: cannot write to standard output\n");
    std::_Exit(EXIT_FAILURE);
}

void write_error(std::string_view text) {
    if (has_room(kError)) write_all(kError, text);
}

bool input_is_terminal() { return is_terminal(kInput); }

bool output_is_terminal() { return is_terminal(kOutput); }

bool error_is_terminal() { return is_terminal(kError); }

void catch_dismissal() {
    catches_dismissal = true;
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    // It comes from both the terminal and the shell. Under nohup it stays ignored.
    if (std::signal(SIGHUP, [](int) { interrupted = true; }) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
#endif
}

void catch_ctrl_c(bool catches) {
    std::signal(SIGINT, catches ? note_interrupt : SIG_DFL);
    interrupted = false;
}

bool was_interrupted() { return interrupted; }

#ifdef _WIN32

void exit_when_dismissed() {
    // In text mode a Ctrl-Z would end the input. A closed pipe is noticed at the next write.
    _setmode(kInput, _O_BINARY);
    _setmode(kOutput, _O_BINARY);
    std::signal(SIGTERM, leave_now);
}

std::chrono::duration<double> cpu_time() {
    FILETIME created{}, exited{}, kernel{}, user{};
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    const auto seconds = [](FILETIME time) {
        return (std::ldexp(time.dwHighDateTime, 32) + time.dwLowDateTime) * 1e-7;
    };
    return std::chrono::duration<double>{seconds(kernel) + seconds(user)};
}

#else

void exit_when_dismissed() {
    std::signal(SIGPIPE, SIG_IGN);
    // The first process in a container would otherwise ignore SIGTERM.
    std::signal(SIGTERM, leave_now);
    std::thread{watch_output}.detach();
}

std::chrono::duration<double> cpu_time() {
    return std::chrono::duration<double>{static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
}

#endif

int usable_cores() {
#ifdef __linux__
    cpu_set_t allowed;
    const bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    std::ifstream groups{"/proc/self/cgroup"};
    return cores_within_quota(is_known ? CPU_COUNT(&allowed) : hardware_threads(), groups,
                              "/sys/fs/cgroup");
#else
    return hardware_threads();
#endif
}

std::string processor_name() {
#ifdef __x86_64__
    constexpr unsigned kFirstPart = 0x80000002;
    std::array<unsigned, 13> name{};  // The last word ends the text.
    for (unsigned part = 0; part < 3; ++part) {
        unsigned* words = &name[4 * part];
        __get_cpuid(kFirstPart + part, words, words + 1, words + 2, words + 3);
    }
    return std::string{trim(reinterpret_cast<const char*>(name.data()))};
#elif defined(__aarch64__)
    return "AArch64 processor";
#else
    return "Unknown processor";
#endif
}

// glibc maps 64 MiB for each thread's heap, which would take the room that the search has left.
void spare_address_space() {
#ifdef __GLIBC__
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
}

}  // namespace hayago::gtp::system
