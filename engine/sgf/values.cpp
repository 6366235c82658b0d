#include "engine/sgf/values.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/board/ascii.hpp"

namespace hayago::sgf {
namespace {

bool mentions(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

struct RulesSpelling {
    std::string_view spelling;
    std::string_view name;
};

constexpr std::array<RulesSpelling, 5> kRulesSpellings{{
    {"Chinese", "chinese"},
    {"Japanese", "japanese"},
    {"AGA", "aga"},
    {"NZ", "new_zealand"},
    {"Tromp-Taylor", "tromp_taylor"},
}};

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

/// KataGo's notation, such as "koSIMPLEscoreTERRITORYsui0", with two words of our own.
std::string spell_rule_parts(const Rules& rules) {
    constexpr std::array kKo{"koSIMPLE", "koPOSITIONAL", "koSITUATIONAL"};
    constexpr std::array kBonus{"", "whbN", "whbN-1"};
    std::string parts = kKo[static_cast<std::size_t>(rules.ko)];
    parts += rules.scoring == Scoring::Area ? "scoreAREAtaxNONE" : "scoreTERRITORYtaxSEKI";
    parts += rules.suicide ? "sui1" : "sui0";
    parts += kBonus[static_cast<std::size_t>(rules.handicap_bonus)];
    if (rules.dead_stones_stay) parts += "deadSTAY";
    if (rules.pass_stones) parts += "passSTONES";
    return parts;
}

std::optional<Rules> read_rule_parts(std::string_view folded) {
    if (!folded.starts_with("ko") || !mentions(folded, "score")) return std::nullopt;
    Rules rules{.ko = KoRule::Simple, .handicap_bonus = HandicapBonus::None};
    if (mentions(folded, "kopositional")) rules.ko = KoRule::Positional;
    if (mentions(folded, "kosituational")) rules.ko = KoRule::Situational;
    if (mentions(folded, "scoreterritory")) rules.scoring = Scoring::Territory;
    if (mentions(folded, "whbn")) rules.handicap_bonus = HandicapBonus::PerStone;
    if (mentions(folded, "whbn1")) rules.handicap_bonus = HandicapBonus::PerStoneAfterFirst;
    rules.suicide = mentions(folded, "sui1");
    rules.dead_stones_stay = mentions(folded, "deadstay");
    rules.pass_stones = mentions(folded, "passstones");
    return rules;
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
    std::string text = with_narrow_digits(ascii::trim(value));
    double half = 0;
    for (const std::string_view word : {" 1/2", "½", "半", "반"}) {
        if (half > 0 || !mentions(text, word)) continue;
        std::fill_n(&text[text.find(word)], word.size(), ' ');
        half = 0.5;
    }
    std::string digits = text.substr(0, text.find_first_not_of("+-0123456789.,"));
    // A unit may follow, but nothing that would change the number, as in "3 3/4".
    const std::string_view unit = std::string_view{text}.substr(digits.size());
    if (std::ranges::any_of(unit, ascii::is_digit)) {
        return std::nullopt;
    }
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number =
        ascii::parse_decimal(digits.empty() && half > 0 ? "0" : digits);
    if (!number || (half > 0 && *number != std::floor(*number))) return std::nullopt;
    return *number + std::copysign(half, *number);
}

double komi_in_points(double written, std::string_view application) {
    if (application == kOurApplication) return written;
    // Fox counts in hundredths, and its files keep that when other editors save them again.
    constexpr std::array kUsualHundredths{275.0, 325.0, 375.0, 550.0, 650.0, 750.0};
    const bool fox = mentions(application, "foxwq") && std::fmod(written, 25) == 0;
    const bool hundredths = fox || std::ranges::count(kUsualHundredths, written) > 0;
    const double komi = hundredths ? written / 100 : written;
    // The Chinese count gives komi in stones, which are worth two points each.
    const bool stones = komi == 2.75 || komi == 3.25 || komi == 3.75 || (fox && komi == 3.5);
    return stones ? 2 * komi : komi;
}

std::string spell_color(Color color) { return color == Color::Black ? "B" : "W"; }

std::string spell_point(Point point, Size size) {
    return {static_cast<char>('a' + point.col),
            static_cast<char>('a' + size.height - 1 - point.row)};
}

std::optional<Rules> read_rules(std::string_view value) {
    std::string folded = ascii::fold(value);
    if (folded.ends_with("rules")) folded.erase(folded.rfind("rules"));
    if (const auto rules = Rules::named(folded)) return rules;
    if (folded == "ing" || folded == "goe") return Rules{.suicide = true};
    return read_rule_parts(folded);
}

std::string spell_rules(const Rules& rules) {
    for (const auto& [spelling, name] : kRulesSpellings) {
        if (name == rules.name()) return std::string{spelling};
    }
    return spell_rule_parts(rules);
}

}  // namespace hayago::sgf
