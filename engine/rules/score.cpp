#include <hayago/score.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include <hayago/game.hpp>

#include "engine/board/ascii.hpp"
#include "engine/board/components.hpp"

namespace hayago {
namespace {

using ColorGrid = Grid<std::optional<Color>>;

std::vector<Component> empty_components(const ColorGrid& stones) {
    return components(stones.size(), [&](Point point) { return !stones[point]; });
}

std::optional<Color> sole_neighbor(const Component& region, const ColorGrid& stones) {
    if (region.border.empty()) return std::nullopt;
    const std::optional<Color> color = stones[region.border.front()];
    const bool alone =
        std::ranges::all_of(region.border, [&](Point p) { return stones[p] == color; });
    return alone ? color : std::nullopt;
}

Grid<bool> whole_chains(const Board& board, std::span<const Point> marked) {
    Grid<bool> in_chain{board.size()};
    for (const Point point : marked) {
        if (!board.at(point) || in_chain[point]) continue;
        if (const auto chain = board.chain_at(point)) {
            for (const Point stone : chain->stones) in_chain[stone] = true;
        }
    }
    return in_chain;
}

ColorGrid living_stones(const Board& board, const Marks& marks) {
    const Grid<bool> dead = whole_chains(board, marks.dead);
    ColorGrid living = board.grid();
    for (const Point point : board.size().points()) {
        if (dead[point]) living[point].reset();
    }
    return living;
}

ColorGrid with_territory(const ColorGrid& living, const Game& game, const Marks& marks) {
    const bool seki_has_territory = game.rules().tax_in_force() == Tax::None;
    const Grid<bool> in_seki = whole_chains(game.board(), marks.seki);

    ColorGrid owned = living;
    for (const Component& region : empty_components(living)) {
        if (!seki_has_territory &&
            std::ranges::any_of(region.border, [&](Point stone) { return in_seki[stone]; })) {
            continue;
        }
        const std::optional<Color> owner = sole_neighbor(region, living);
        for (const Point point : region.points) owned[point] = owner;
    }
    return owned;
}

/// A group is a connected area. One that has no territory, as in seki, has no eyes to pay with.
int group_tax(Color color, const ColorGrid& living, const ColorGrid& owned) {
    constexpr std::ptrdiff_t kEyes = 2;
    std::ptrdiff_t tax = 0;
    for (const Component& group :
         components(owned.size(), [&](Point point) { return owned[point] == color; })) {
        tax += std::min(
            std::ranges::count_if(group.points, [&](Point point) { return !living[point]; }),
            kEyes);
    }
    return static_cast<int>(tax);
}

Tally tally_of(Color color, const Game& game, const ColorGrid& living, const ColorGrid& owned) {
    const auto points_of = [](const ColorGrid& grid, Color owner) {
        return static_cast<int>(std::count(grid.begin(), grid.end(), owner));
    };
    const Color other = opponent(color);
    const int dead = points_of(game.board().grid(), other) - points_of(living, other);

    Tally tally;
    tally.stones = points_of(living, color);
    tally.territory = points_of(owned, color) - tally.stones;
    tally.prisoners = game.prisoners(color) + dead;
    if (game.rules().pass_stones) {
        tally.prisoners += static_cast<int>(std::ranges::count(game.moves(), Move::pass(other)));
    }
    if (color == Color::White) {
        tally.handicap_bonus = game.handicap_bonus();
        tally.komi = game.komi();
    }
    if (game.rules().tax_in_force() == Tax::All) tally.tax = group_tax(color, living, owned);
    if (game.rules().has_button() && game.button_holder().value_or(game.to_move()) == color) {
        tally.button = 0.5;
    }
    const int counted = game.rules().scoring == Scoring::Area ? tally.stones : tally.prisoners;
    tally.total =
        tally.territory + counted - tally.tax + tally.handicap_bonus + tally.button + tally.komi;
    return tally;
}

}  // namespace

std::vector<Region> regions(const Board& board) {
    const ColorGrid stones = board.grid();
    std::vector<Region> found;
    for (const Component& region : empty_components(stones)) {
        found.push_back({sole_neighbor(region, stones), region.points});
    }
    return found;
}

ColorGrid owners(const Game& game, const Marks& marks) {
    return with_territory(living_stones(game.board(), marks), game, marks);
}

Score count(const Game& game, const Marks& marks) {
    const ColorGrid living = living_stones(game.board(), marks);
    const ColorGrid owned = with_territory(living, game, marks);
    return {.black = tally_of(Color::Black, game, living, owned),
            .white = tally_of(Color::White, game, living, owned),
            .neutral = static_cast<int>(std::count(owned.begin(), owned.end(), std::nullopt))};
}

std::optional<Color> Score::winner() const {
    if (margin() == 0) return std::nullopt;
    return margin() > 0 ? Color::Black : Color::White;
}

std::string to_string(const Score& score) {
    if (!score.winner()) return "0";
    // A komi such as 6.4 has no exact double, so the sums carry noise in their last digits.
    constexpr double kMillionths = 1e6;
    double points = std::abs(score.margin());
    if (points > 1 / kMillionths && points < kMillionths) {
        points = std::round(points * kMillionths) / kMillionths;
    }
    return (score.winner() == Color::Black ? "B+" : "W+") + ascii::decimal(points);
}

}  // namespace hayago
