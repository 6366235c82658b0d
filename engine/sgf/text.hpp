#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace hayago::sgf {

/// As much of a record's CA property as reading it needs.
enum class Charset : std::uint8_t { Latin1, Utf8, Other };

[[nodiscard]] Charset charset_named(std::string_view name);

/// The length of the well-formed UTF-8 character that `bytes` starts with, or 0.
[[nodiscard]] std::size_t utf8_length(std::string_view bytes);
void append_utf8(std::string& text, char32_t character);

/// Text that is UTF-8 already is kept, whatever it claims to be. The standard library has no
/// tables for the other encodings but Latin-1, so their letters become U+FFFD.
[[nodiscard]] std::string to_utf8(std::string_view bytes, Charset charset);

/// Removes escapes and soft line breaks, and turns every kind of line end into a line feed.
[[nodiscard]] std::string unescape(std::string_view value);
[[nodiscard]] std::string escape(std::string_view text);

/// The start of a value, made safe to show in a one-line message.
[[nodiscard]] std::string excerpt(std::string_view value);

}  // namespace hayago::sgf
