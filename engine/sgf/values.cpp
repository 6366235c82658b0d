#include "engine/sgf/values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

#include "engine/ascii.hpp"

namespace hayago::sgf {
namespace {

bool mentions(std::string_view text, std::string_view word) {
    return text.find(word) != std::string_view::npos;
}

struct RulesSpelling {
    std::string_view spelling;
    std::string_view name;
};

/// The first spelling of each name is the one that we write.
constexpr std::array<RulesSpelling, 12> kRulesSpellings{{
    {"Chinese", "chinese"},
    {"China", "chinese"},
    {"CN", "chinese"},
    {"Japanese", "japanese"},
    {"Japan", "japanese"},
    {"JP", "japanese"},
    {"JPN", "japanese"},
    {"Korea", "korean"},
    {"KR", "korean"},
    {"AGA", "aga"},
    {"NZ", "new_zealand"},
    {"Tromp-Taylor", "tromp_taylor"},
}};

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
    const std::string_view digits = ascii::trim(value);
    const char* const end = digits.data() + digits.size();
    int number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), end, number);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

std::optional<Size> read_size(std::string_view value) {
    const std::size_t colon = value.find_first_of(":x");
    const auto width = read_integer(value.substr(0, colon));
    const auto height =
        colon == std::string_view::npos ? width : read_integer(value.substr(colon + 1));
    if (!width || !height) return std::nullopt;
    return Size{*width, *height};
}

std::optional<double> read_real(std::string_view value) {
    value = ascii::trim(value);
    std::string digits{value.substr(0, value.find_first_not_of("+-0123456789.,"))};
    // A unit may follow, but nothing that would change the number, as in "6 1/2" or "6½".
    const std::string_view unit = value.substr(digits.size());
    if (std::ranges::any_of(unit, ascii::is_digit) || mentions(unit, "\xBD") ||
        mentions(unit, "半")) {
        return std::nullopt;
    }
    std::ranges::replace(digits, ',', '.');

    // Not every standard library has from_chars for doubles.
    std::istringstream text{digits};
    text.imbue(std::locale::classic());
    double number = 0;
    if (!(text >> number) || !text.eof()) return std::nullopt;
    return number;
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

std::optional<Rules> read_rules(std::string_view value) {
    std::string folded = ascii::fold(value);
    if (folded.ends_with("rules")) folded.erase(folded.rfind("rules"));
    if (const auto rules = Rules::named(folded)) return rules;
    for (const auto& [spelling, name] : kRulesSpellings) {
        if (ascii::fold(spelling) == folded) return Rules::named(name);
    }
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
