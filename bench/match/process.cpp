#include "bench/match/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <iterator>
#include <sstream>
#include <system_error>
#include <vector>

namespace hayago::match {
namespace {

constexpr int kStopCheckMilliseconds = 50;
constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20U;

struct Pipe {
    Descriptor read_end;
    Descriptor write_end;
};

// Close-on-exec, or an engine started by another thread would hold this pipe open.
Pipe open_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot open a pipe"};
    }
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

pid_t spawn_shell(std::string command, const Descriptor& input, const Descriptor& output,
                  const std::filesystem::path& error_file) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, error_file.c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, 0666);

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    std::string shell = "/bin/sh";
    std::string flag = "-c";
    const std::array<char*, 4> arguments{shell.data(), flag.data(), command.data(), nullptr};
    pid_t pid = 0;
    const int error =
        posix_spawn(&pid, shell.c_str(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::system_error{error, std::generic_category(), "cannot run " + command};
    }
    return pid;
}

// The clock ticks used by a process and the children it has reaped, if it belongs to `group`.
std::int64_t ticks_in_group(const std::filesystem::path& process, pid_t group) {
    // Fields of /proc/PID/stat, counted from the one after the name, which may hold blanks.
    constexpr std::size_t kGroup = 2;
    constexpr std::size_t kFirstTime = 11;
    constexpr std::size_t kLastTime = 14;

    std::ifstream file{process / "stat"};
    std::string line;
    if (!std::getline(file, line)) return 0;
    std::istringstream words{line.substr(line.rfind(')') + 1)};
    const std::vector<std::string> fields{std::istream_iterator<std::string>{words}, {}};
    if (fields.size() <= kLastTime || fields[kGroup] != std::to_string(group)) return 0;

    std::int64_t ticks = 0;
    for (std::size_t i = kFirstTime; i <= kLastTime; ++i) ticks += std::stoll(fields[i]);
    return ticks;
}

}  // namespace

Process::Process(const std::string& command, const std::filesystem::path& error_file,
                 const StopFlag& stop)
    : stop_{stop} {
    std::signal(SIGPIPE, SIG_IGN);  // Writing to a dead child must fail, not kill us.
    Pipe to_child = open_pipe();
    Pipe from_child = open_pipe();
    pid_ = spawn_shell(command, to_child.read_end, from_child.write_end, error_file);
    input_ = std::move(to_child.write_end);
    output_ = std::move(from_child.read_end);
    ::fcntl(input_.get(), F_SETFL, O_NONBLOCK);
}

// The child is reaped only here, so its number cannot have passed to a stranger.
Process::~Process() {
    ::kill(-pid_, SIGKILL);
    while (::waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void Process::write(std::string_view text) {
    const ssize_t written = ::write(input_.get(), text.data(), text.size());
    if (written == std::ssize(text)) return;
    if (written < 0 && errno == EPIPE) throw Breakdown{Breakdown::Kind::Crash, "exited"};
    throw Breakdown{Breakdown::Kind::Hang, "stopped reading"};
}

std::string Process::read_line(Deadline deadline) {
    while (unread_.find('\n') == std::string::npos) read_more(deadline);
    const std::size_t end = unread_.find('\n');
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

void Process::read_more(Deadline deadline) {
    if (stop_) throw Stopped{};
    if (std::chrono::steady_clock::now() > deadline) {
        throw Breakdown{Breakdown::Kind::Hang, "timed out"};
    }
    if (unread_.size() > kMaxLineBytes) {
        throw Breakdown{Breakdown::Kind::Crash, "wrote an endless line"};
    }
    pollfd readable{.fd = output_.get(), .events = POLLIN, .revents = 0};
    if (::poll(&readable, 1, kStopCheckMilliseconds) <= 0) return;

    std::array<char, 4096> buffer{};
    const ssize_t length = ::read(output_.get(), buffer.data(), buffer.size());
    if (length < 0 && errno == EINTR) return;
    if (length <= 0) throw Breakdown{Breakdown::Kind::Crash, "exited"};
    unread_.append(buffer.data(), static_cast<std::size_t>(length));
}

Seconds Process::cpu_time() const {
    std::int64_t ticks = 0;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
        const char initial = entry.path().filename().string().front();
        if (initial >= '1' && initial <= '9') ticks += ticks_in_group(entry.path(), pid_);
    }
    return Seconds{static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK))};
}

}  // namespace hayago::match
