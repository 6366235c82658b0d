#include "gtp/benchmark/benchmark.hpp"

#include <array>
#include <span>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "gtp/benchmark/speed.hpp"
#include "gtp/commands/options.hpp"
#include "gtp/protocol/system.hpp"

namespace hayago::gtp {
namespace {

constexpr std::array kSides{9, 13, 19};

/// Adds a column for each number of threads to the first ones.
std::string table_head(std::string heads, std::string rule, std::span<const int> thread_counts) {
    for (const int threads : thread_counts) {
        heads += fmt::format(" {:>11} |",
                             threads == 1 ? "1 thread" : fmt::format("{} threads", threads));
        rule += "------------:|";
    }
    return heads + '\n' + rule + '\n';
}

std::string board_cell(const Game& game) { return fmt::format("| {:5} |", to_string(game.size())); }

void measure_katago(Settings settings, std::span<const int> thread_counts, Seconds time,
                    const Sink& write) {
    write(fmt::format("hayago {}, {} kernel\n{}\n\nEvaluations a second, in a search with {}:\n\n",
                      version(), to_string(settings.kernel), system::processor_name(),
                      settings.katago_network()->name));
    write(table_head("| Board |", "|-------|", thread_counts));
    time /= static_cast<double>(kSides.size() * thread_counts.size());
    for (const int side : kSides) {
        const Game game = middle_game(side);
        std::string row = board_cell(game);
        for (const int threads : thread_counts) {
            settings.threads = threads;
            row += fmt::format(" {:11.1f} |", katago_rate(game, settings, time));
        }
        write(row + '\n');
    }
}

}  // namespace

void run_benchmark(Settings settings, Seconds time, const Sink& write) {
    std::vector<int> thread_counts{1};
    if (settings.threads > 1) thread_counts.push_back(settings.threads);
    if (settings.katago_network()) return measure_katago(settings, thread_counts, time, write);
    const std::size_t rates_for_a_board =
        1 + kPolicies.size() * (1 + thread_counts.size()) + thread_counts.size();
    time /= static_cast<double>(kSides.size() * rates_for_a_board);
    const auto search_rates = [&](const Game& game) {
        std::string cells;
        for (const int threads : thread_counts) {
            settings.threads = threads;
            cells += fmt::format(" {:11.0f} |", search_rate(game, settings, time));
        }
        return cells + '\n';
    };

    write(fmt::format("hayago {}, {} kernel, signature {:08x}\n{}\n\n", version(),
                      to_string(settings.kernel), signature(settings), system::processor_name()));
    write("Standard playouts a second, from the empty board:\n\n");
    write(table_head("| Board |", "|-------|", std::span{thread_counts}.first(1)));
    settings.policy = Policy::Uniform;
    for (const int side : kSides) {
        const Game game{Size{side}};
        write(fmt::format("{} {:11.0f} |\n", board_cell(game), playout_rate(game, settings, time)));
    }

    write("\nPlayouts a second, from a middle game:\n\n");
    write(table_head("| Board | Policy  |  No search |", "|-------|---------|-----------:|",
                     thread_counts));
    settings.use_network = false;
    for (const int side : kSides) {
        const Game game = middle_game(side);
        for (const Policy policy : kPolicies) {
            settings.policy = policy;
            const double bare = playout_rate(game, settings, time);
            write(fmt::format("{} {} | {:10.0f} |{}", board_cell(game), to_string(policy), bare,
                              search_rates(game)));
        }
    }

    write("\nEvaluations a second, in a search with the network:\n\n");
    write(table_head("| Board |", "|-------|", thread_counts));
    settings.use_network = true;
    settings.policy = Policy::Learned;
    for (const int side : kSides) {
        const Game game = middle_game(side);
        write(board_cell(game) + search_rates(game));
    }
}

}  // namespace hayago::gtp
