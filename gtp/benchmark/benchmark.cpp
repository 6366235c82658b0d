#include "gtp/benchmark/benchmark.hpp"

#include <array>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "gtp/benchmark/speed.hpp"
#include "gtp/commands/options.hpp"
#include "gtp/protocol/system.hpp"

namespace hayago::gtp {

void run_benchmark(Settings settings, Seconds time, const Sink& write) {
    constexpr std::array kSides{9, 13, 19};
    settings.use_network = false;
    std::vector<int> thread_counts{1};
    if (settings.threads > 1) thread_counts.push_back(settings.threads);
    time /= static_cast<double>(kSides.size() * kPolicies.size() * (1 + thread_counts.size()));

    write(fmt::format("hayago {}, {} kernel, signature {:08x}\n{}\n\n", version(),
                      to_string(settings.kernel), signature(settings), system::processor_name()));
    write("Playouts a second, from a middle game:\n\n");
    std::string heads = "| Board | Policy  |  No search |";
    std::string rule = "|-------|---------|-----------:|";
    for (const int threads : thread_counts) {
        heads += fmt::format(" {:>11} |",
                             threads == 1 ? "1 thread" : fmt::format("{} threads", threads));
        rule += "------------:|";
    }
    write(heads + '\n' + rule + '\n');

    for (const int side : kSides) {
        const Game game = middle_game(side);
        for (const Policy policy : kPolicies) {
            settings.policy = policy;
            std::string row = fmt::format("| {:5} | {} | {:10.0f} |", fmt::format("{0}x{0}", side),
                                          to_string(policy), playout_rate(game, settings, time));
            for (const int threads : thread_counts) {
                settings.threads = threads;
                row += fmt::format(" {:11.0f} |", search_rate(game, settings, time));
            }
            write(row + '\n');
        }
    }
}

}  // namespace hayago::gtp
