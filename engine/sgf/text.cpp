#include "engine/sgf/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/ascii.hpp"

namespace hayago::sgf {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;
/// The first character that takes one, two, three and four bytes of UTF-8.
constexpr std::array<char32_t, 4> kFirstOfLength{0, 0x80, 0x800, 0x10000};

bool is_character(char32_t code) { return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF); }

bool is_utf8(std::string_view bytes) {
    while (const std::size_t length = utf8_length(bytes)) bytes.remove_prefix(length);
    return bytes.empty();
}

}  // namespace

Charset charset_named(std::string_view name) {
    const std::string folded = ascii::fold(name);
    if (folded == "utf8") return Charset::Utf8;
    const bool latin = folded.empty() || folded == "iso88591" || folded == "latin1" ||
                       folded.ends_with("1252") || folded.ends_with("ascii");
    return latin ? Charset::Latin1 : Charset::Other;
}

std::size_t utf8_length(std::string_view bytes) {
    if (bytes.empty()) return 0;
    const auto lead = static_cast<unsigned char>(bytes.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) return 1;
    if (length == 1 || length > 4 || length > bytes.size()) return 0;

    char32_t code = lead & (0x7FU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6U | static_cast<char32_t>(byte & 0x3F);
    }
    return code >= kFirstOfLength[length - 1] && is_character(code) ? length : 0;
}

void append_utf8(std::string& text, char32_t character) {
    const char32_t code = is_character(character) ? character : kReplacementCharacter;
    const auto length = std::ranges::upper_bound(kFirstOfLength, code) - kFirstOfLength.begin();
    const unsigned lead_bits = length == 1 ? 0 : 0xFF00U >> length;
    text += static_cast<char>(lead_bits | code >> (6 * (length - 1)));
    for (auto shift = 6 * (length - 2); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80U | ((code >> shift) & 0x3FU));
    }
}

std::string to_utf8(std::string_view bytes, Charset charset) {
    if (is_utf8(bytes)) return std::string{bytes};
    std::string text;
    while (!bytes.empty()) {
        const auto lead = static_cast<unsigned char>(bytes.front());
        std::size_t length = 1;
        if (lead < 0x80 || charset == Charset::Latin1) {
            append_utf8(text, lead);
        } else if (charset == Charset::Utf8 && utf8_length(bytes) > 0) {
            length = utf8_length(bytes);
            text += bytes.substr(0, length);
        } else {
            append_utf8(text, kReplacementCharacter);
        }
        bytes.remove_prefix(length);
    }
    return text;
}

std::string unescape(std::string_view value) {
    std::string text;
    while (!value.empty()) {
        const bool escaped = value.front() == '\\' && value.size() > 1;
        if (escaped) value.remove_prefix(1);
        if (value.front() != '\n' && value.front() != '\r') {
            text += value.front();
        } else if (!escaped) {
            text += '\n';
        }
        value.remove_prefix(value.starts_with("\r\n") ? 2 : 1);
    }
    return text;
}

std::string escape(std::string_view text) {
    std::string value;
    for (const char c : to_utf8(text, Charset::Utf8)) {
        if (c == ']' || c == '\\') value += '\\';
        value += c;
    }
    return value;
}

std::string excerpt(std::string_view value) {
    constexpr std::size_t kShown = 20;
    std::string shown{value.substr(0, kShown)};
    std::ranges::replace_if(
        shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    return value.size() > kShown ? shown + "..." : shown;
}

}  // namespace hayago::sgf
