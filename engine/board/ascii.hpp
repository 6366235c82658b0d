#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

/// Text helpers that, unlike <cctype> and streams, never consult the locale.
namespace hayago::ascii {

inline constexpr std::string_view kSpaces = " \t\n\v\f\r";

[[nodiscard]] constexpr bool is_upper(int c) { return c >= 'A' && c <= 'Z'; }
[[nodiscard]] constexpr bool is_lower(int c) { return c >= 'a' && c <= 'z'; }
[[nodiscard]] constexpr bool is_letter(int c) { return is_upper(c) || is_lower(c); }
[[nodiscard]] constexpr bool is_digit(int c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

[[nodiscard]] constexpr char to_lower(char c) {
    return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

[[nodiscard]] inline std::string to_lower(std::string_view text) {
    std::string lower{text};
    for (char& c : lower) c = to_lower(c);
    return lower;
}

/// The letters and digits of a name, in lower case: "Shift_JIS" becomes "shiftjis".
[[nodiscard]] inline std::string fold(std::string_view name) {
    std::string folded = to_lower(name);
    std::erase_if(folded, [](char c) { return !is_letter(c) && !is_digit(c); });
    return folded;
}

[[nodiscard]] constexpr bool mentions(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

/// A number with nothing around it. Not every standard library has from_chars for doubles.
[[nodiscard]] inline std::optional<double> parse_decimal(std::string_view text) {
    std::istringstream input{std::string{text}};
    input.imbue(std::locale::classic());
    double number = 0;
    if (!(input >> std::noskipws >> number) || !input.eof()) return std::nullopt;
    return number;
}

/// The shortest decimal that reads back as `value`, with no exponent: "7", "6.5".
[[nodiscard]] inline std::string decimal(double value) {
    std::array<char, 400> digits{};  // The longest double has about 330.
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed);
    return {digits.data(), written.ptr};
}

}  // namespace hayago::ascii
