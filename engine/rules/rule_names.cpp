#include "engine/rules/rule_names.hpp"

#include <algorithm>
#include <array>

#include "engine/board/ascii.hpp"

namespace hayago {
namespace {

struct RulesSpelling {
    std::string_view name;
    std::string_view spelling;
    std::string_view title = spelling;
};

constexpr std::array kRulesSpellings{
    RulesSpelling{"chinese", "Chinese"},
    RulesSpelling{"japanese", "Japanese"},
    RulesSpelling{"aga", "AGA"},
    RulesSpelling{"new_zealand", "NZ", "New Zealand"},
    RulesSpelling{"tromp_taylor", "Tromp-Taylor"},
    RulesSpelling{"aga_button", "AGA-Button"},
    RulesSpelling{"stone_scoring", "StoneScoring", "stone scoring"},
    RulesSpelling{"ancient_territory", "AncientTerritory", "ancient territory"},
};

const RulesSpelling* spelling_of(const Rules& rules) {
    for (const RulesSpelling& spelling : kRulesSpellings) {
        if (spelling.name == rules.name()) return &spelling;
    }
    return nullptr;
}

/// KataGo's notation, such as "koSIMPLEscoreTERRITORYtaxSEKIsui0", with two words of our own.
std::string spell_rule_parts(const Rules& rules) {
    constexpr std::array kKo{"koSIMPLE", "koPOSITIONAL", "koSITUATIONAL"};
    constexpr std::array kTax{"taxNONE", "taxSEKI", "taxALL"};
    constexpr std::array kBonus{"", "whbN", "whbN-1"};
    std::string parts = kKo[static_cast<std::size_t>(rules.ko)];
    parts += rules.scoring == Scoring::Area ? "scoreAREA" : "scoreTERRITORY";
    parts += kTax[static_cast<std::size_t>(rules.tax_in_force())];
    parts += rules.suicide ? "sui1" : "sui0";
    if (rules.has_button()) parts += "button1";
    parts += kBonus[static_cast<std::size_t>(rules.handicap_bonus)];
    if (rules.dead_stones_stay) parts += "deadSTAY";
    if (rules.pass_stones) parts += "passSTONES";
    return parts;
}

std::optional<Rules> read_rule_parts(std::string_view folded) {
    const auto has = [&](std::string_view word) { return ascii::mentions(folded, word); };
    if (!folded.starts_with("ko") || !has("score")) return std::nullopt;
    Rules rules{.ko = KoRule::Simple, .handicap_bonus = HandicapBonus::None};
    if (has("kopositional")) rules.ko = KoRule::Positional;
    if (has("kosituational")) rules.ko = KoRule::Situational;
    if (has("scoreterritory")) rules.scoring = Scoring::Territory;
    if (has("whbn")) rules.handicap_bonus = HandicapBonus::PerStone;
    if (has("whbn1")) rules.handicap_bonus = HandicapBonus::PerStoneAfterFirst;
    rules.suicide = has("sui1");
    rules.button = has("button1");
    rules.dead_stones_stay = has("deadstay");
    rules.pass_stones = has("passstones");
    if (has("taxnone")) rules.tax = Tax::None;
    // Beside territory scoring it names the usual tax, which with pass stones is none.
    if (has("taxseki") && rules.scoring == Scoring::Area) rules.tax = Tax::Seki;
    if (has("taxall")) rules.tax = Tax::All;
    return rules;
}

}  // namespace

std::optional<Rules> read_rules(std::string_view text) {
    std::string folded = ascii::fold(text);
    if (folded.ends_with("rules")) folded.erase(folded.rfind("rules"));
    if (const auto rules = Rules::named(folded)) return rules;
    if (folded == "ing" || folded == "goe") return Rules{.suicide = true};
    return read_rule_parts(folded);
}

std::string spell_rules(const Rules& rules) {
    const RulesSpelling* const known = spelling_of(rules);
    return known != nullptr ? std::string{known->spelling} : spell_rule_parts(rules);
}

std::string rules_title(const Rules& rules) {
    const RulesSpelling* const known = spelling_of(rules);
    return known != nullptr ? std::string{known->title} + " rules"
                            : "rules " + spell_rule_parts(rules);
}

}  // namespace hayago
