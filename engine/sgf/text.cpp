#include "engine/sgf/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "engine/board/ascii.hpp"

namespace hayago::sgf {
namespace {

struct Alias {
    std::string_view folded;
    std::string_view encoding;
};

/// Editors write these names for the larger sets that Windows has. In iconv's own Shift_JIS, the
/// backslash would be a yen sign.
constexpr std::array<Alias, 14> kAliases{{
    {"", "ISO-8859-1"},
    {"iso88591", "ISO-8859-1"},
    {"latin1", "ISO-8859-1"},
    {"ascii", "ISO-8859-1"},
    {"usascii", "ISO-8859-1"},
    {"windows1252", "CP1252"},
    {"1252", "CP1252"},
    {"utf8", "UTF-8"},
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
    return std::string{ascii::trim(charset)};
}

bool is_ascii(std::string_view bytes) {
    return std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace

Converted convert(std::string_view bytes, const std::string& from, const std::string& to,
                  std::string_view replacement) {
    iconv_t opened = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return {.bytes = {}, .is_exact = false};
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter{opened,
                                                                                      iconv_close};
    const std::size_t unit = from.starts_with("UTF-16") ? 2 : 1;
    Converted converted;
    char* in = const_cast<char*>(bytes.data());  // It is only read.
    for (std::size_t in_left = bytes.size(); in_left > 0;) {
        std::array<char, 256> buffer{};
        char* out = buffer.data();
        std::size_t out_left = buffer.size();
        const bool is_stuck = iconv(converter.get(), &in, &in_left, &out, &out_left) ==
                                  static_cast<std::size_t>(-1) &&
                              errno != E2BIG;
        converted.bytes.append(buffer.data(), out);
        if (!is_stuck) continue;
        converted.bytes += replacement;
        converted.is_exact = false;
        const std::size_t skipped = std::min(unit, in_left);
        in += skipped;
        in_left -= skipped;
    }
    return converted;
}

bool is_utf8(std::string_view bytes) {
    return is_ascii(bytes) || convert(bytes, "UTF-8", "UTF-16LE").is_exact;
}

bool is_multibyte(std::string_view charset) {
    const std::string encoding = encoding_named(charset);
    return encoding != "UTF-8" && encoding != "ISO-8859-1" && !encoding.ends_with("1252");
}

std::string to_utf8(std::string_view bytes, std::string_view charset) {
    if (is_utf8(bytes)) return std::string{bytes};
    // By way of UTF-16, which has no room for what is not Unicode.
    constexpr std::string_view kReplacement = "\xFD\xFF";
    Converted wide = convert(bytes, encoding_named(charset), "UTF-16LE", kReplacement);
    if (wide.bytes.empty()) wide = convert(bytes, "ASCII", "UTF-16LE", kReplacement);
    return convert(wide.bytes, "UTF-16LE", "UTF-8").bytes;
}

std::optional<std::string> from_utf8(std::string_view text, std::string_view charset) {
    const std::string encoding = encoding_named(charset);
    // A file in UTF-16 is held as UTF-8.
    if (is_ascii(text) || charset.empty() || ascii::fold(encoding).starts_with("utf")) {
        return std::string{text};
    }
    Converted converted = convert(text, "UTF-8", encoding);
    return converted.is_exact ? std::optional{std::move(converted.bytes)} : std::nullopt;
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
