#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hayago::sgf {

struct Converted {
    std::string bytes;
    bool is_exact = true;  ///< Otherwise what could not be converted has become `replacement`.
};

/// The encodings go by iconv's names. One that it does not know gives no bytes.
[[nodiscard]] Converted convert(std::string_view bytes, const std::string& from,
                                const std::string& to, std::string_view replacement = "");

[[nodiscard]] bool is_utf8(std::string_view bytes);
/// Whether a record's CA names an encoding in which `\` or `]` may be half of a character.
[[nodiscard]] bool is_multibyte(std::string_view charset);

/// Text that is UTF-8 already is kept, whatever it claims to be. No `charset` means Latin-1. Bytes
/// that are no character, or of an unknown encoding and not ASCII, become U+FFFD.
[[nodiscard]] std::string to_utf8(std::string_view bytes, std::string_view charset);
/// Nothing if `charset` lacks a character. No `charset` leaves the text as it is.
[[nodiscard]] std::optional<std::string> from_utf8(std::string_view text, std::string_view charset);

/// A value as UTF-8, without escapes or soft line breaks, and with a line feed for every line end.
[[nodiscard]] std::string text_of(std::string_view value, std::string_view charset);
[[nodiscard]] std::string escape(std::string_view text);

/// The start of a value, made safe to show in a one-line message.
[[nodiscard]] std::string excerpt(std::string_view value);

}  // namespace hayago::sgf
