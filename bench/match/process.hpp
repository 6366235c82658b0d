#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "bench/match/descriptor.hpp"

namespace hayago::match {

using Seconds = std::chrono::duration<double>;
using Deadline = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

/// Raised to abandon every game in progress. A signal handler may raise it.
using StopFlag = std::atomic<bool>;

/// Thrown out of a wait when the StopFlag is raised. It is nobody's fault.
class Stopped : public std::exception {};

/// A child can no longer be talked to.
class Breakdown : public std::runtime_error {
public:
    enum class Kind : std::uint8_t { Crash, Hang };

    Breakdown(Kind kind, const std::string& what) : std::runtime_error{what}, kind_{kind} {}
    [[nodiscard]] Kind kind() const { return kind_; }

private:
    Kind kind_;
};

/// A shell command with pipes to its standard input and output.
///
/// It leads a process group of its own. So Ctrl-C does not reach it and pass for a crash, and
/// whatever it starts is timed with it and dies with it.
class Process {
public:
    /// Standard error is appended to `error_file`. `stop` must outlive the process.
    Process(const std::string& command, const std::filesystem::path& error_file,
            const StopFlag& stop);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Never blocks. Throws Breakdown.
    void write(std::string_view text);
    /// The next line, without its ending. Throws Breakdown or Stopped.
    [[nodiscard]] std::string read_line(Deadline deadline);
    /// User and system time of the whole group so far, to the kernel's clock tick.
    [[nodiscard]] Seconds cpu_time() const;

private:
    void read_more(Deadline deadline);

    const StopFlag& stop_;
    int pid_ = 0;
    Descriptor input_;
    Descriptor output_;
    std::string unread_;
};

}  // namespace hayago::match
