#include "gtp/format/gogui.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

#include <fmt/core.h>

#include "gtp/format/analysis.hpp"
#include "gtp/format/vertices.hpp"

namespace hayago::gtp::gogui {
namespace {

float black_sign(const Snapshot& snapshot) { return snapshot.to_move == Color::Black ? 1 : -1; }

/// Short enough to fit on a point.
std::string visits_label(const Candidate& candidate) {
    const std::int64_t count = candidate.visits;
    if (count >= 1'000'000) return fmt::format("{}M", count / 1'000'000);
    return count >= 1000 ? fmt::format("{}k", count / 1000) : std::to_string(count);
}

std::string win_rate_label(const Candidate& candidate) {
    return fmt::format("{:.0f}", 100 * candidate.win_rate);
}

/// The best move, and those with enough visits for their values to mean something.
std::span<const Candidate> leading_moves(const Snapshot& snapshot) {
    const std::span<const Candidate> listed = listed_moves(snapshot, {.max_moves = 10});
    if (listed.empty()) return listed;
    const std::int64_t enough = std::max<std::int64_t>(listed.front().visits / 100, 20);
    return {listed.begin(),
            std::find_if(listed.begin() + 1, listed.end(),
                         [=](const Candidate& each) { return each.visits < enough; })};
}

std::string labeled_moves(const Snapshot& snapshot, std::string (*label)(const Candidate&)) {
    std::string colors;
    std::string labels = "LABEL";
    for (const Candidate& candidate : leading_moves(snapshot)) {
        if (candidate.move.is_pass()) continue;
        const char* const color = colors.empty() ? "#5fd35f" : "#b8dcf0";
        colors += fmt::format("COLOR {} {}\n", color, vertex(candidate.move));
        labels += fmt::format(" {} {}", vertex(candidate.move), label(candidate));
    }
    return colors + labels + '\n';
}

/// Leaves out the points that have labels, which its squares would hide.
std::string influence(const Snapshot& snapshot) {
    std::vector<Point> points = snapshot.ownership.size().points();
    for (const Candidate& shown : leading_moves(snapshot)) std::erase(points, shown.move.point);
    std::string line = "INFLUENCE";
    for (const Point point : points) {
        line += fmt::format(" {} {:.2f}", to_string(point),
                            black_sign(snapshot) * snapshot.ownership[point]);
    }
    return line + '\n';
}

std::string status_bar(const Snapshot& snapshot) {
    return fmt::format("TEXT {} wins {:.1f}%, {}, {} visits\n",
                       snapshot.to_move == Color::Black ? "Black" : "White",
                       100 * snapshot.win_rate,
                       estimate_text(black_sign(snapshot) * snapshot.score_lead), snapshot.visits);
}

}  // namespace

std::string number_board(const Grid<float>& values) {
    std::string rows;
    for (const Point point : values.size().points()) {
        const bool ends_row = point.col == values.size().width - 1;
        rows += fmt::format("{:.2f}{}", values[point], ends_row ? '\n' : ' ');
    }
    return rows;
}

std::string visits(const Snapshot& snapshot) {
    return labeled_moves(snapshot, visits_label) + status_bar(snapshot);
}

std::string best_line(const Snapshot& snapshot) {
    std::string line = "VAR";
    if (!snapshot.candidates.empty()) {
        for (const Move& move : snapshot.candidates.front().line) {
            line += fmt::format(" {} {}", move.color == Color::Black ? 'b' : 'w', vertex(move));
        }
    }
    return line + '\n' + status_bar(snapshot);
}

std::string overview(const Snapshot& snapshot) {
    return influence(snapshot) + labeled_moves(snapshot, win_rate_label) + status_bar(snapshot);
}

std::string live(const std::string& gfx) { return fmt::format("gogui-gfx:\n{}\n", gfx); }

}  // namespace hayago::gtp::gogui
