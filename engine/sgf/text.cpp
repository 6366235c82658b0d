#include "engine/sgf/text.hpp"

#include <algorithm>
#include <array>

#include "engine/board/ascii.hpp"
#include "engine/sgf/converter.hpp"

namespace hayago::sgf {
namespace {

struct Alias {
    std::string_view folded;
    std::string_view encoding;
};

/// Editors write these names for the larger sets that Windows has. In iconv's own Shift_JIS, the
/// backslash would be a yen sign.
constexpr std::array<Alias, 13> kAliases{{
    {"", "ISO-8859-1"},
    {"iso88591", "ISO-8859-1"},
    {"latin1", "ISO-8859-1"},
    {"ascii", "ISO-8859-1"},
    {"usascii", "ISO-8859-1"},
    {"windows1252", "CP1252"},
    {"1252", "CP1252"},
    {"shiftjis", "CP932"},
    {"sjis", "CP932"},
    {"gb2312", "GB18030"},
    {"gbk", "GB18030"},
    {"euckr", "CP949"},
    {"ksc56011987", "CP949"},
}};

std::string encoding_named(std::string_view charset) {
    const std::string folded = ascii::fold(charset);
    for (const auto& [alias, encoding] : kAliases) {
        if (alias == folded) return std::string{encoding};
    }
    // A file in UTF-16 is held as UTF-8.
    return std::string{folded.starts_with("utf") ? "UTF-8" : ascii::trim(charset)};
}

/// ISO 2022 spells other characters with the same bytes, after an escape or a shift.
bool is_ascii(std::string_view bytes) {
    return std::ranges::all_of(
        bytes, [](unsigned char byte) { return byte < 0x80 && byte != 0x1B && byte != 0x0E; });
}

bool is_exactly(std::string_view bytes, const std::string& encoding) {
    Converter converter{encoding, "UTF-16LE"};
    static_cast<void>(converter.finish(bytes));
    return converter.is_exact();
}

}  // namespace

bool is_utf8(std::string_view bytes) { return is_ascii(bytes) || is_exactly(bytes, "UTF-8"); }

bool is_multibyte(std::string_view charset) {
    const std::string encoding = encoding_named(charset);
    return encoding != "UTF-8" && encoding != "ISO-8859-1" && !encoding.ends_with("1252");
}

bool GameBytes::is_utf8_in_spite_of(std::string_view charset) const {
    const std::string encoding = encoding_named(charset);
    if (charset.empty() || encoding == "UTF-8") return false;
    if (is_marked_unicode) return true;
    const auto has_byte_from = [&](unsigned char least) {
        return std::ranges::any_of(bytes, [=](unsigned char byte) { return byte >= least; });
    };
    if (!has_byte_from(0x80) || !is_utf8(bytes)) return false;
    // A short Chinese, Japanese or Korean name is often sound UTF-8 too. But in real UTF-8 its
    // characters would have three bytes.
    constexpr std::string_view kMiddle = "\u4E2D";
    const bool has_ideographs = !Converter{"UTF-8", encoding}.finish(kMiddle).empty();
    return !has_ideographs || has_byte_from(0xE0) || !is_exactly(bytes, encoding);
}

std::string to_utf8(std::string_view bytes, std::string_view charset) {
    const std::string encoding = encoding_named(charset);
    if (is_ascii(bytes) || (encoding == "ISO-8859-1" && is_utf8(bytes))) return std::string{bytes};
    // By way of UTF-16, which has no room for what is not Unicode.
    constexpr std::string_view kReplacement = "\xFD\xFF";
    Converter named{encoding, "UTF-16LE", kReplacement};
    const std::string wide = named.is_known()
                                 ? named.finish(bytes)
                                 : Converter{"UTF-8", "UTF-16LE", kReplacement}.finish(bytes);
    return Converter{"UTF-16LE", "UTF-8"}.finish(wide);
}

std::optional<std::string> from_utf8(std::string_view text, std::string_view charset) {
    const std::string encoding = encoding_named(charset);
    if (is_ascii(text) || charset.empty() || encoding == "UTF-8") return std::string{text};
    Converter converter{"UTF-8", encoding};
    std::string bytes = converter.finish(text);
    return converter.is_exact() ? std::optional{std::move(bytes)} : std::nullopt;
}

std::string text_of(std::string_view value, std::string_view charset) {
    // Characters come first, since the second byte of one may look like a backslash.
    const std::string characters = to_utf8(value, charset);
    std::string text;
    for (std::string_view rest = characters; !rest.empty();) {
        const bool escaped = rest.front() == '\\';
        if (escaped) rest.remove_prefix(1);
        if (rest.empty()) break;
        if (rest.front() != '\n' && rest.front() != '\r') {
            text += rest.front();
        } else if (!escaped) {
            text += '\n';
        }
        rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    }
    return text;
}

std::string escape(std::string_view text) {
    std::string value;
    for (const char c : to_utf8(text, "UTF-8")) {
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
