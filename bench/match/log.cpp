#include "bench/match/log.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <fstream>
#include <set>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "bench/match/log_format.hpp"

namespace hayago::match {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on(const std::string& action, const fs::path& file) {
    throw std::system_error{errno, std::generic_category(), action + ' ' + file.string()};
}

std::set<fs::path> logs_at(const fs::path& path) {
    if (!fs::is_directory(path)) return {path};
    std::set<fs::path> logs;
    for (const fs::directory_entry& entry : fs::directory_iterator{path}) {
        if (entry.path().extension() == ".jsonl") logs.insert(entry.path());
    }
    return logs;
}

// Whether the game's number was free, or held a copy of it.
bool add_game(const Outcome& outcome, Results& results) {
    const auto [kept, is_new] = results.games.emplace(outcome.game, outcome);
    return is_new || game_line(kept->second, results.setup) == game_line(outcome, results.setup);
}

// Adds a log to `results`, or begins them with it. Returns the bytes in its finished lines.
std::size_t merge_log(const fs::path& file, std::optional<Results>& results) {
    std::ifstream input{file, std::ios::binary};
    if (!input) fail_on("cannot read", file);
    std::size_t bytes = 0;
    bool has_header = false;
    std::string line;
    for (int number = 1; std::getline(input, line) && !input.eof(); ++number) {
        bytes += line.size() + 1;
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        try {
            if (!std::exchange(has_header, true)) {
                const Setup setup = parse_header_line(line);
                if (!results) results = Results{setup};
                if (!results->setup.limit) results->setup.limit = setup.limit;
                if (const auto mismatch = difference(setup, results->setup)) {
                    throw std::runtime_error{"this log is of another match: " + *mismatch};
                }
            } else {
                const Outcome outcome = parse_game_line(line);
                if (!add_game(outcome, *results)) results->replayed.insert(outcome.game);
            }
        } catch (const std::exception& error) {
            throw std::runtime_error{fmt::format("{}:{}: {}", file.string(), number, error.what())};
        }
    }
    return has_header ? bytes : 0;
}

void merge_path(const fs::path& path, std::optional<Results>& results) {
    const std::set<fs::path> logs = logs_at(path);
    if (logs.empty()) throw std::runtime_error{"there is no match log in " + path.string()};
    std::optional<Results> earlier = std::exchange(results, std::nullopt);
    if (earlier) results = Results{.setup = earlier->setup, .replayed = earlier->replayed};
    for (const fs::path& file : logs) merge_log(file, results);
    if (!earlier) return;
    for (const auto& [number, outcome] : earlier->games) {
        if (add_game(outcome, *results)) continue;
        throw std::runtime_error{
            fmt::format("game {} in {} differs from game {} in an earlier path: these are separate "
                        "runs, so report each by itself",
                        number, path.string(), number)};
    }
}

}  // namespace

Results read_logs(std::span<const fs::path> paths, const std::optional<Setup>& expected) {
    std::optional<Results> results;
    if (expected) results = Results{*expected};
    for (const fs::path& path : paths) merge_path(path, results);
    if (!results) throw std::runtime_error{"no game has been finished yet"};
    return *results;
}

Log::Log(const fs::path& file, const Setup& setup) : path_{file} {
    std::optional<Results> results{Results{setup}};
    for (const fs::path& sibling : logs_at(file.parent_path())) {
        if (sibling != file) merge_log(sibling, results);
    }

    file_ = Descriptor{::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
    if (file_.get() < 0) fail_on("cannot write", file);
    // Some cluster file systems have no locks, and that is no reason to refuse.
    if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw std::runtime_error{"another run is writing " + file.string()};
    }
    const std::size_t finished_bytes = merge_log(file, results);
    results_ = std::move(*results);

    fs::resize_file(file, finished_bytes);
    has_header_ = finished_bytes > 0;
}

void Log::add(const Outcome& outcome) {
    const std::string header =
        std::exchange(has_header_, true) ? "" : header_line(results_.setup) + '\n';
    append(header + game_line(outcome, results_.setup) + '\n');
    results_.games.emplace(outcome.game, outcome);
}

void Log::append(std::string text) {
    while (!text.empty()) {
        const ssize_t written = ::write(file_.get(), text.data(), text.size());
        if (written < 0) fail_on("cannot write", path_);
        text.erase(0, static_cast<std::size_t>(written));
    }
    if (::fsync(file_.get()) != 0) fail_on("cannot write", path_);
}

}  // namespace hayago::match
