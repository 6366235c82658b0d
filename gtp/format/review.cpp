#include "gtp/format/review.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "engine/sgf/text.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp {
namespace {

constexpr std::size_t kWorstMovesShown = 5;

std::string worst_moves_table(const Review& review, Color color) {
    std::vector<ReviewedMove> worst = review.worst_moves(color);
    if (worst.empty()) return "  No move lost two points.\n";
    worst.resize(std::min(worst.size(), kWorstMovesShown));
    std::string table = "  Move  Played  Better  Points lost\n";
    for (const ReviewedMove& each : worst) {
        table += fmt::format("  {:4}  {:6}  {:6}  {:11.1f}  {}\n", each.number, vertex(each.move),
                             vertex(each.best()), each.points_lost, to_string(each.grade()));
    }
    return table;
}

std::string stages_table(const Review& review, Color color) {
    std::string table = "  Stage        Moves  Lost a move  Mistakes\n";
    for (const Stage stage : kStages) {
        const auto [moves, mistakes, points_lost] = review.summary(color, stage);
        if (moves == 0) continue;
        table += fmt::format("  {:11}  {:5}  {:11.1f}  {:8}\n", to_string(stage), moves,
                             points_lost / moves, mistakes);
    }
    return table;
}

}  // namespace

std::string plain_line(std::string_view text) {
    const std::string characters = sgf::to_utf8(text, "UTF-8");
    std::string line;
    for (std::string_view rest = characters; !rest.empty();) {
        const auto byte = [&](std::size_t index) {
            return static_cast<unsigned char>(rest[index]);
        };
        std::size_t unwanted = byte(0) < ' ' || byte(0) == 0x7F ? 1 : 0;
        if (byte(0) == 0xC2 && byte(1) < 0xA0) unwanted = 2;
        if (rest.starts_with("\xEF\xBF") && byte(2) >= 0xBE) unwanted = 3;
        line += unwanted > 0 ? ' ' : rest.front();
        rest.remove_prefix(std::max<std::size_t>(unwanted, 1));
    }
    return line;
}

std::string player_title(const sgf::Record& record, Color color) {
    const std::string_view side = color == Color::Black ? "Black" : "White";
    const std::string& name = color == Color::Black ? record.black_player : record.white_player;
    if (name.empty() || name == side) return std::string{side};
    return fmt::format("{} ({})", side, plain_line(name));
}

std::string review_text(const sgf::Record& record, const Review& review) {
    std::string text;
    for (const Color color : {Color::Black, Color::White}) {
        text += fmt::format("\n{}\n{}\n{}", player_title(record, color),
                            worst_moves_table(review, color), stages_table(review, color));
    }
    if (!review.is_complete) {
        text += fmt::format("\nStopped early, after a look at {} of {} moves.\n",
                            review.moves.size(), record.moves.size());
    }
    return text;
}

}  // namespace hayago::gtp
