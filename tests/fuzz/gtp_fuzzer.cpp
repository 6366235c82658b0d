// Feeds arbitrary bytes to a whole engine. Beyond not crashing, it must frame every reply, and
// leave the game as it was after every failure.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "gtp/commands/session.hpp"
#include "gtp/commands/table.hpp"

namespace hayago::gtp {
namespace {

void insist(bool holds) {
    if (!holds) std::abort();
}

/// One file in memory stands for every path, so the real ones are never read or written.
Environment sealed_environment(std::string& file) {
    return {
        .now = [time = Seconds{}]() mutable { return time += Seconds{0.5}; },
        .load = [&](const std::filesystem::path&) { return sgf::parse(file); },
        .save = [&](const std::filesystem::path&,
                    const sgf::Record& record) { file = sgf::to_string(record); },
        .load_whole = [&](const std::filesystem::path&) { return sgf::parse_collection(file); },
        .save_whole = [&](const std::filesystem::path&,
                          const sgf::Collection& whole) { file = sgf::write_collection(whole); }};
}

/// Threads test nothing here, and a thousand of them would be taken for a hang.
bool asks_for_threads(std::string_view line) {
    const std::optional<Request> request = parse_request(line);
    return request && lower_case(request->args.text).starts_with("threads");
}

void converse(std::string_view input) {
    std::string output;
    std::string file = "(;SZ[5]KM[0.5]HA[2]AB[bd][db];W[cc];B[])";
    Inbox inbox;
    Connection connection{inbox, {.replies = [&](std::string_view text) { output += text; }}};
    // The cheapest playouts, since they are not what is being tested.
    const Settings settings{.memory_mib = 4, .policy = Policy::Uniform, .use_network = false};
    Session session{connection, {.player = {.settings = settings}}, sealed_environment(file)};
    session.start_game(Size{5});

    for (const std::string_view line : split(input, '\n')) {
        if (asks_for_threads(line)) continue;
        const sgf::Record before = sgf::record_of(session.game());
        output.clear();
        inbox.receive(line);
        inbox.receive("\n# interrupt\n");  // It keeps every search short.
        while (inbox.has_news()) answer_next(connection, command_table(), session);
        if (output.empty()) continue;

        insist(output.front() == '=' || output.front() == '?');
        insist(output.find("\n\n") == output.size() - 2);
        if (output.front() == '?') {
            insist(output.find("internal error") == std::string::npos ||
                   line.find("internal") != std::string_view::npos);
            insist(sgf::record_of(session.game()) == before);
        }
    }
}

}  // namespace
}  // namespace hayago::gtp

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    hayago::gtp::converse({reinterpret_cast<const char*>(data), size});
    return 0;
}
