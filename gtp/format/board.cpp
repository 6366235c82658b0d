#include "gtp/format/board.hpp"

#include <cmath>

#include <fmt/core.h>

namespace hayago::gtp {
namespace {

constexpr std::string_view kWood = "\x1B[48;5;179m\x1B[38;5;94m";
constexpr std::string_view kPlain = "\x1B[0m";

std::string point_picture(std::optional<Color> stone, bool is_dead, bool has_colors) {
    if (!stone) return has_colors ? "·" : ".";
    const bool is_black = stone == Color::Black;
    const std::string_view letters = is_dead ? "xo" : "XO";
    if (!has_colors) return {letters[is_black ? 0 : 1]};
    return fmt::format("\x1B[38;5;{}m{}{}", is_black ? 16 : 231, is_dead ? "x" : "●", kWood);
}

std::string tally_text(std::string_view side, const Tally& tally, Scoring scoring) {
    std::string text =
        fmt::format("{}: {} territory + {}", side, tally.territory,
                    scoring == Scoring::Area ? fmt::format("{} stones", tally.stones)
                                             : fmt::format("{} prisoners", tally.prisoners));
    if (tally.tax != 0) text += fmt::format(" - {} group tax", tally.tax);
    if (tally.button != 0) text += fmt::format(" + {:g} for the button", tally.button);
    if (tally.komi != 0) text += fmt::format(" + {:g} komi", tally.komi);
    if (tally.handicap_bonus != 0) {
        text += fmt::format(" + {} for the handicap", tally.handicap_bonus);
    }
    return text + fmt::format(" = {:g}\n", tally.total);
}

}  // namespace

std::string board_picture(const Game& game, const Marks& marks, bool has_colors) {
    const auto [width, height] = game.size();
    Grid<bool> is_dead{game.size()};
    for (const Point mark : marks.dead) {
        for (const Point stone : game.board().chain_at(mark).value_or(Chain{}).stones) {
            is_dead[stone] = true;
        }
    }
    constexpr Point kNowhere{-2, -2};
    const Point last =
        game.moves().empty() ? kNowhere : game.moves().back().point.value_or(kNowhere);

    std::string letters = "   ";
    for (int col = 0; col < width; ++col) {
        letters.append(" ").append(to_string(Point{col, 0}), 0, 1);
    }
    std::string picture = letters + '\n';
    for (int row = height - 1; row >= 0; --row) {
        picture += fmt::format("{:2} {}", row + 1, has_colors ? kWood : "");
        for (int col = 0; col <= width; ++col) {
            const Point point{col, row};
            char gap = last == point ? '(' : ' ';
            if (last == Point{col - 1, row}) gap = ')';
            picture += gap;
            if (col < width) {
                picture += point_picture(game.board().at(point), is_dead[point], has_colors);
            }
        }
        picture += fmt::format("{} {}\n", has_colors ? kPlain : "", row + 1);
    }
    return picture + letters + '\n';
}

std::string count_text(const Score& score, const Rules& rules) {
    const std::string tallies = tally_text("Black", score.black, rules.scoring) +
                                tally_text("White", score.white, rules.scoring);
    if (!score.winner()) return tallies + "It is a draw.\n";
    return tallies + fmt::format("{} wins by {:g} ({}).\n",
                                 score.winner() == Color::Black ? "Black" : "White",
                                 std::abs(score.margin()), to_string(score));
}

std::string_view explain(Illegal reason) {
    switch (reason) {
        case Illegal::OffBoard: return "it is off the board";
        case Illegal::Occupied: return "there is a stone there already";
        case Illegal::Suicide: return "it is suicide, as the stone would have no liberty";
        case Illegal::Ko: return "it retakes the ko at once, so play elsewhere first";
        case Illegal::Superko: return "it repeats an earlier position";
        case Illegal::OutOfTurn: return "it is the other side's turn";
        case Illegal::GameOver: break;
    }
    return "the game is over";
}

}  // namespace hayago::gtp
