#include "gtp/protocol/words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>

#include <fmt/core.h>

#include "engine/board/ascii.hpp"

namespace hayago::gtp {

Failure expected(std::string_view what, std::string_view word) {
    return Failure{fmt::format("syntax error: expected {}, not {}", what, quote(word))};
}

std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 40;
    std::string plain{text.substr(0, kLongest)};
    std::ranges::replace_if(
        plain, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
    return fmt::format("'{}{}'", plain, text.size() > kLongest ? "..." : "");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find(separator), text.size());
        if (length > 0) pieces.push_back(text.substr(0, length));
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return pieces;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

std::string_view unquoted(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.front() == text.back() &&
                           (text.front() == '"' || text.front() == '\'');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::filesystem::path typed_path(std::string_view text) {
    std::filesystem::path home;
    for (const char* variable : {"HOME", "USERPROFILE"}) {
        const char* const folder = std::getenv(variable);
        if (folder == nullptr || !(text.starts_with("~/") || text.starts_with("~\\"))) continue;
        home = folder;
        text.remove_prefix(2);
        break;
    }
    return home / std::u8string{text.begin(), text.end()};
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    std::int64_t value = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

std::optional<double> parse_number(std::string_view word) {
    const std::optional<double> number = ascii::parse_decimal(word);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<bool> parse_boolean(std::string_view word) {
    const std::string lower = lower_case(word);
    if (lower == "true" || lower == "1" || lower == "yes" || lower == "on") return true;
    if (lower == "false" || lower == "0" || lower == "no" || lower == "off") return false;
    return std::nullopt;
}

Failure bad_value(std::string_view what, std::string_view value) {
    return Failure{fmt::format("expected {}, not {}", what, quote(value))};
}

std::int64_t integer_in(std::string_view value, std::int64_t min, std::int64_t max) {
    const auto integer = parse_integer(value);
    if (integer && *integer >= min && *integer <= max) return *integer;
    throw bad_value(fmt::format("a whole number from {} to {}", min, max), value);
}

double number_in(std::string_view value, double min, double max) {
    const auto number = parse_number(value);
    if (number && *number >= min && *number <= max) return *number;
    throw bad_value(fmt::format("a number from {:g} to {:g}", min, max), value);
}

bool on_or_off(std::string_view value) {
    if (const auto is_on = parse_boolean(value)) return *is_on;
    throw bad_value("true or false", value);
}

}  // namespace hayago::gtp
