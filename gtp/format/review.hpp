#pragma once

#include <string>
#include <string_view>

#include <hayago/review.hpp>

namespace hayago::gtp {

/// Users' text as one line of UTF-8, with nothing that a terminal would obey or XML refuse.
[[nodiscard]] std::string plain_line(std::string_view text);
/// "Black", or "Black (Ann)" if the record has a name.
[[nodiscard]] std::string player_title(const sgf::Record& record, Color color);

/// Each player's worst moves, and a table by stage of the game.
[[nodiscard]] std::string review_text(const sgf::Record& record, const Review& review);
/// An SVG chart of the lead and the win rate, with the mistakes marked.
[[nodiscard]] std::string review_chart(const sgf::Record& record, const Review& review);
/// Whether a file that starts with these bytes is such a chart.
[[nodiscard]] bool is_review_chart(std::string_view opening);

}  // namespace hayago::gtp
