#include "gtp/json/rules.hpp"

#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/board/ascii.hpp"
#include "engine/sgf/values.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp::json {
namespace {

// In the order of our enumerations.
constexpr std::array kKoNames{"SIMPLE", "POSITIONAL", "SITUATIONAL"};
constexpr std::array kScoringNames{"AREA", "TERRITORY"};
constexpr std::array kBonusNames{"0", "N", "N-1"};
/// The first two go with the two kinds of scoring.
constexpr std::array kTaxNames{"NONE", "SEKI", "ALL"};

template <std::size_t kCount>
std::size_t place_among(const std::array<const char*, kCount>& names, const Value& value) {
    for (std::size_t place = 0; place < kCount; ++place) {
        if (lower_case(as_text(value)) == lower_case(names[place])) return place;
    }
    throw Failure{
        fmt::format("expected one of {}, not {}", fmt::join(names, ", "), quote(as_text(value)))};
}

Rules named_by_katago(const std::string& name, const Warn& warn) {
    const std::string folded = ascii::fold(name);
    if (folded == "chinese") return {.ko = KoRule::Simple};  // Ours is its chinese-ogs.
    if (const std::optional<Rules> rules = sgf::read_rules(name)) return *rules;
    if (folded == "agabutton") {
        warn("the button is left out");
        return Rules::aga();
    }
    if (folded == "stonescoring" || folded == "ancientarea" || folded == "ancientterritory") {
        warn("the group tax is left out");
        if (folded == "ancientterritory") return Rules::japanese();
        return {.ko = KoRule::Simple, .handicap_bonus = HandicapBonus::None};
    }
    throw Failure{fmt::format("no rules are called {}", quote(name))};
}

Rules from_parts(const Value& parts, const Warn& warn) {
    Rules rules{.handicap_bonus = HandicapBonus::None, .suicide = true};  // KataGo's defaults.
    std::optional<std::size_t> tax;
    for (const auto& [key, value] : parts.items()) {
        if (key == "ko") {
            rules.ko = static_cast<KoRule>(place_among(kKoNames, value));
        } else if (key == "scoring") {
            rules.scoring = static_cast<Scoring>(place_among(kScoringNames, value));
        } else if (key == "tax") {
            tax = place_among(kTaxNames, value);
        } else if (key == "whiteHandicapBonus") {
            rules.handicap_bonus = as_handicap_bonus(value);
        } else if (key == "suicide") {
            rules.suicide = as_boolean(value);
        } else if (key == "friendlyPassOk") {
            rules.dead_stones_stay = !as_boolean(value);
        } else if (key == "hasButton") {
            if (as_boolean(value)) warn("the button is left out");
        } else {
            warn(fmt::format("{} is no part of the rules", quote(key)));
        }
    }
    if (rules.scoring == Scoring::Territory) rules.dead_stones_stay = false;
    const auto usual_tax = static_cast<std::size_t>(rules.scoring);
    if (tax.value_or(usual_tax) != usual_tax) {
        warn(fmt::format("the tax is taken to be {}", kTaxNames.at(usual_tax)));
    }
    return rules;
}

}  // namespace

Rules as_rules(const Value& value, const Warn& warn) {
    return value.is_object() ? from_parts(value, warn) : parse_rules(as_text(value), warn);
}

Rules parse_rules(std::string_view text, const Warn& warn) {
    if (!text.starts_with('{')) return named_by_katago(std::string{text}, warn);
    bool is_too_deep = false;
    return from_parts(parse(text, is_too_deep), warn);
}

HandicapBonus as_handicap_bonus(const Value& value) {
    if (value == 0) return HandicapBonus::None;
    return static_cast<HandicapBonus>(place_among(kBonusNames, value));
}

std::string rules_line(const Rules& rules) {
    const auto scoring = static_cast<std::size_t>(rules.scoring);
    return line_of(
        {{"ko", kKoNames.at(static_cast<std::size_t>(rules.ko))},
         {"scoring", kScoringNames.at(scoring)},
         {"tax", kTaxNames.at(scoring)},
         {"whiteHandicapBonus", kBonusNames.at(static_cast<std::size_t>(rules.handicap_bonus))},
         {"suicide", rules.suicide},
         {"hasButton", false},
         {"friendlyPassOk", !rules.dead_stones_stay && rules.scoring == Scoring::Area}});
}

}  // namespace hayago::gtp::json
