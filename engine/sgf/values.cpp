#include "engine/sgf/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/board/ascii.hpp"
#include "engine/sgf/text.hpp"

namespace hayago::sgf {
namespace {

/// Keyboards for Chinese and Japanese give digits and signs of their own, U+FF01 to U+FF3F.
std::string with_narrow_digits(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const bool is_wide = text.size() >= 3 && text.starts_with("\xEF\xBC");
        narrow += is_wide ? static_cast<char>(' ' + (text[2] & 0x3F)) : text[0];
        text.remove_prefix(is_wide ? 3 : 1);
    }
    return narrow;
}

struct Fraction {
    std::string_view word;
    double value;
};

constexpr std::array kFractions{
    Fraction{" 1/2", 0.5}, Fraction{"½", 0.5},     Fraction{"半", 0.5},
    Fraction{"반", 0.5},   Fraction{"half", 0.5},  Fraction{" 1/4", 0.25},
    Fraction{"¼", 0.25},   Fraction{" 3/4", 0.75}, Fraction{"¾", 0.75}};

/// Each stands apart, so that several, as in 六十, are refused and not misread.
std::string without_chinese_numerals(std::string text) {
    constexpr std::array<std::string_view, 11> kNumerals{"零", "一", "二", "三", "四", "五",
                                                         "六", "七", "八", "九", "十"};
    for (std::size_t value = 0; value < kNumerals.size(); ++value) {
        const std::string_view numeral = kNumerals[value];
        for (auto at = text.find(numeral); at != std::string::npos; at = text.find(numeral, at)) {
            text.replace(at, numeral.size(), std::to_string(value) + ' ');
            if (at > 0) text.insert(at, 1, ' ');
        }
    }
    return text;
}

}  // namespace

std::optional<int> read_integer(std::string_view value) {
    const std::optional<double> number = read_real(value);
    if (!number || std::abs(*number) > 1e9 || *number != std::floor(*number)) return std::nullopt;
    return static_cast<int>(*number);
}

std::optional<Size> read_size(std::string_view value) {
    const std::size_t colon = value.find_first_of(":xX*");
    const auto width = read_integer(value.substr(0, colon));
    const auto height =
        colon == std::string_view::npos ? width : read_integer(value.substr(colon + 1));
    if (!width || !height) return std::nullopt;
    return Size{*width, *height};
}

std::optional<double> read_real(std::string_view value) {
    constexpr std::size_t kLongest = 1000;
    if (ascii::trim(value).size() > kLongest) return std::nullopt;
    std::string text = without_chinese_numerals(with_narrow_digits(ascii::trim(value)));
    double fraction = 0;
    for (const auto& [word, worth] : kFractions) {
        const std::size_t at = text.find(word);
        if (fraction > 0 || at == std::string::npos) continue;
        std::fill_n(&text[at], word.size(), ' ');
        if (at == 0) text[0] = '0';
        fraction = worth;
    }
    std::string digits = text.substr(0, text.find_first_not_of("+-0123456789.,"));
    // A unit may follow, but nothing that would change the number, as in "3 2/3".
    const std::string_view unit = std::string_view{text}.substr(digits.size());
    if (std::ranges::any_of(unit, ascii::is_digit)) {
        return std::nullopt;
    }
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = ascii::parse_decimal(digits);
    if (!number || (fraction > 0 && *number != std::floor(*number))) return std::nullopt;
    return *number + std::copysign(fraction, *number);
}

std::optional<double> read_komi(std::string_view value, std::string_view charset) {
    // With no CA, the unit shows the encoding, and it may hide a half point.
    for (const char* likely : {"Shift_JIS", "GBK", "Big5", "EUC-KR", "EUC-JP"}) {
        if (!charset.empty() || is_utf8(value)) break;
        const std::string text = text_of(value, likely);
        if (ascii::mentions(text, "半") || ascii::mentions(text, "반")) return read_real(text);
    }
    return read_real(text_of(value, charset));
}

double komi_in_points(double written, bool is_from_fox) {
    // Fox counts in hundredths, and its files keep that when other editors save them again.
    const bool is_past_belief = std::abs(written) >= 275 && std::abs(written) <= 1000;
    const bool hundredths = (is_from_fox || is_past_belief) && std::fmod(written, 25) == 0;
    const double komi = hundredths ? written / 100 : written;
    // The Chinese count gives komi in stones, which are worth two points each.
    const bool stones = komi == 2.75 || komi == 3.25 || komi == 3.75 || (hundredths && komi == 3.5);
    return stones ? 2 * komi : komi;
}

bool is_our_application(std::string_view application) {
    return application == "hayago" || application.starts_with("hayago:");
}

std::string_view our_application() { return "hayago:" HAYAGO_VERSION; }

bool is_resignation(std::string_view value) { return ascii::fold(value) == "resign"; }

std::string spell_color(Color color) { return color == Color::Black ? "B" : "W"; }

std::string spell_point(Point point, Size size) {
    return {static_cast<char>('a' + point.col),
            static_cast<char>('a' + size.height - 1 - point.row)};
}

}  // namespace hayago::sgf
