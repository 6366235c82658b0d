#include "gtp/json/rules.hpp"

#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/board/ascii.hpp"
#include "engine/rules/rule_names.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp::json {
namespace {

// In the order of our enumerations.
constexpr std::array kKoNames{"SIMPLE", "POSITIONAL", "SITUATIONAL"};
constexpr std::array kScoringNames{"AREA", "TERRITORY"};
constexpr std::array kBonusNames{"0", "N", "N-1"};
constexpr std::array kTaxNames{"NONE", "SEKI", "ALL"};

template <class Part, std::size_t kCount>
Part part_named(const std::array<const char*, kCount>& names, std::string_view value) {
    for (std::size_t place = 0; place < kCount; ++place) {
        if (lower_case(value) == lower_case(names[place])) return static_cast<Part>(place);
    }
    throw Failure{fmt::format("expected one of {}, not {}", fmt::join(names, ", "), quote(value))};
}

KataGoRules named_by_katago(std::string_view name) {
    const std::string folded = ascii::fold(name);
    if (folded == "chinese") return {{.ko = KoRule::Simple}};  // Ours is its chinese-ogs.
    if (folded == "goe" || folded == "ing") return {kRulesWithoutParts};
    const std::optional<Rules> rules = read_rules(name);
    if (!rules) throw Failure{fmt::format("no rules are called {}", quote(name))};
    if (const std::size_t komi = name.rfind("komi"); komi != std::string_view::npos) {
        const std::string_view rest = name.substr(komi + 4);
        return {*rules, number_in(trim(rest.substr(0, rest.find_first_not_of(" +-.0123456789"))),
                                  -kMostKomi, kMostKomi)};
    }
    return {*rules, rules == Rules::new_zealand() ? std::optional{7.0} : std::nullopt};
}

KataGoRules from_parts(const Value& parts, const Warn& warn) {
    KataGoRules read{kRulesWithoutParts};
    for (const auto& [key, value] : parts.items()) {
        if (key == "komi") {
            read.komi = number_in(as_word(value), -kMostKomi, kMostKomi);
        } else if (!set_rule(read.rules, key, as_word(value))) {
            warn(fmt::format("{} is no part of the rules", quote(key)));
        }
    }
    return read;
}

}  // namespace

KataGoRules as_rules(const Value& value, const Warn& warn) {
    return value.is_object() ? from_parts(value, warn) : parse_rules(as_text(value), warn);
}

KataGoRules parse_rules(std::string_view text, const Warn& warn) {
    if (!trim(text).starts_with('{')) return named_by_katago(text);
    bool is_too_deep = false;
    return from_parts(parse(text, is_too_deep), warn);
}

bool set_rule(Rules& rules, std::string_view key, std::string_view value) {
    if (key == "ko" || key == "koRule") {
        rules.ko = part_named<KoRule>(kKoNames, value);
    } else if (key == "scoring" || key == "score" || key == "scoringRule") {
        rules.scoring = part_named<Scoring>(kScoringNames, value);
        rules.pass_stones = false;
    } else if (key == "tax" || key == "taxRule") {
        rules.tax = part_named<Tax>(kTaxNames, value);
    } else if (key == "whiteHandicapBonus") {
        rules.handicap_bonus = part_named<HandicapBonus>(kBonusNames, value);
    } else if (key == "whiteBonusPerHandicapStone") {
        rules.handicap_bonus = static_cast<HandicapBonus>(integer_in(value, 0, 1));
    } else if (key == "suicide" || key == "multiStoneSuicideLegal") {
        rules.suicide = on_or_off(value);
    } else if (key == "friendlyPassOk") {
        rules.dead_stones_stay = !on_or_off(value);
    } else if (key == "hasButton") {
        rules.button = on_or_off(value);
    } else {
        return false;
    }
    if (rules.scoring == Scoring::Territory) rules.dead_stones_stay = false;
    return true;
}

std::string rules_line(const Rules& rules) {
    return line_of(
        {{"ko", kKoNames.at(static_cast<std::size_t>(rules.ko))},
         {"scoring", kScoringNames.at(static_cast<std::size_t>(rules.scoring))},
         {"tax", kTaxNames.at(static_cast<std::size_t>(rules.tax_in_force()))},
         {"whiteHandicapBonus", kBonusNames.at(static_cast<std::size_t>(rules.handicap_bonus))},
         {"suicide", rules.suicide},
         {"hasButton", rules.has_button()},
         {"friendlyPassOk", !rules.dead_stones_stay && rules.scoring == Scoring::Area}});
}

}  // namespace hayago::gtp::json
