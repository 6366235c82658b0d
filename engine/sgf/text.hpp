#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hayago::sgf {

[[nodiscard]] bool is_utf8(std::string_view bytes);
/// Whether a record's CA names an encoding in which `\` or `]` may be half of a character.
[[nodiscard]] bool is_multibyte(std::string_view charset);

/// All of one game, from which its encoding is decided once. One value says too little.
struct GameBytes {
    std::string_view bytes;
    bool is_marked_unicode = false;  ///< By the start of its file.

    /// Editors save a game as UTF-8 and leave its CA as it was.
    [[nodiscard]] bool is_utf8_in_spite_of(std::string_view charset) const;
};

/// No `charset` means UTF-8 or, where the bytes are not that, SGF's default of Latin-1. Bytes that
/// are no character become U+FFFD, and an unknown encoding is taken for UTF-8.
[[nodiscard]] std::string to_utf8(std::string_view bytes, std::string_view charset);
/// Nothing if `charset` lacks a character. No `charset` leaves the text as it is.
[[nodiscard]] std::optional<std::string> from_utf8(std::string_view text, std::string_view charset);

/// A value as UTF-8, without escapes or soft line breaks, and with a line feed for every line end.
[[nodiscard]] std::string text_of(std::string_view value, std::string_view charset);
[[nodiscard]] std::string escape(std::string_view text);

/// The start of a value, made safe to show in a one-line message.
[[nodiscard]] std::string excerpt(std::string_view value);

}  // namespace hayago::sgf
