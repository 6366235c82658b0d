#include "train/rows/rows.hpp"

#include <bit>
#include <iostream>
#include <string>

#include <fmt/core.h>

#include "playout/core/random.hpp"
#include "playout/evaluate/root.hpp"
#include "train/rows/query.hpp"

namespace hayago::train {
namespace {

using namespace playout;

/// A few rows have none, so that a match can show what playouts are worth.
constexpr std::array kPlayoutCounts{0, 1, 1, 1, 1, 1, 1, 2, 2, 4};

std::string row_of(const NetworkInputs& inputs) {
    std::string row;
    for (const auto& [bytes] : inputs.points) row.append(bytes.begin(), bytes.end());
    for (const float scalar : inputs.scalars) put(row, std::bit_cast<std::uint32_t>(scalar));
    put(row, std::bit_cast<std::uint32_t>(inputs.bonus));
    return row;
}

Game game_on_line(const std::string& line, int number) {
    try {
        return parse_query(line);
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("line {}: {}", number, error.what()));
    }
}

}  // namespace

void write_rows(const Factory& factory, std::optional<int> playouts, std::istream& positions,
                std::ostream& rows) {
    Random random{factory.settings().seed};
    std::optional<Size> size;
    std::unique_ptr<InputReader> reader;
    int number = 0;
    for (std::string line; std::getline(positions, line);) {
        const Game game = game_on_line(line, ++number);
        if (size != game.size()) reader = factory.make_input_reader(game.size(), random.next());
        size = game.size();
        const Root root{game};
        reader->set_root(root.position());
        const int count = playouts.value_or(kPlayoutCounts[random.below(kPlayoutCounts.size())]);
        rows << row_of(reader->read({}, root.count_after({}), count));
    }
}

}  // namespace hayago::train
