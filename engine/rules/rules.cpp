#include <hayago/rules.hpp>

#include <array>
#include <string>
#include <tuple>

#include "engine/board/ascii.hpp"

namespace hayago {
namespace {

struct NamedRules {
    std::string_view name;
    Rules (*make)();
};

constexpr std::array kNamedRules{
    NamedRules{"chinese", Rules::chinese},
    NamedRules{"japanese", Rules::japanese},
    NamedRules{"korean", Rules::korean},
    NamedRules{"aga", Rules::aga},
    NamedRules{"new_zealand", Rules::new_zealand},
    NamedRules{"tromp_taylor", Rules::tromp_taylor},
    NamedRules{"aga_button", Rules::aga_button},
    NamedRules{"stone_scoring", Rules::stone_scoring},
    NamedRules{"ancient_territory", Rules::ancient_territory},
};

/// What servers, editors and KataGo call them.
constexpr std::array kOtherNames{
    NamedRules{"china", Rules::chinese},
    NamedRules{"cn", Rules::chinese},
    NamedRules{"chinese-ogs", Rules::chinese},
    NamedRules{"chinese-kgs", Rules::chinese},
    NamedRules{"japan", Rules::japanese},
    NamedRules{"jp", Rules::japanese},
    NamedRules{"jpn", Rules::japanese},
    NamedRules{"korea", Rules::korean},
    NamedRules{"kr", Rules::korean},
    NamedRules{"bga", Rules::aga},
    NamedRules{"french", Rules::aga},
    NamedRules{"nz", Rules::new_zealand},
    NamedRules{"ancient_area", Rules::stone_scoring},
};

}  // namespace

Rules Rules::chinese() { return {}; }

Rules Rules::japanese() {
    return {
        .scoring = Scoring::Territory, .ko = KoRule::Simple, .handicap_bonus = HandicapBonus::None};
}

Rules Rules::korean() { return japanese(); }

Rules Rules::aga() {
    return {.ko = KoRule::Situational,
            .handicap_bonus = HandicapBonus::PerStoneAfterFirst,
            .pass_stones = true};
}

Rules Rules::new_zealand() {
    return {.ko = KoRule::Situational, .handicap_bonus = HandicapBonus::None, .suicide = true};
}

Rules Rules::tromp_taylor() {
    return {.handicap_bonus = HandicapBonus::None, .suicide = true, .dead_stones_stay = true};
}

Rules Rules::aga_button() {
    return {.ko = KoRule::Situational,
            .handicap_bonus = HandicapBonus::PerStoneAfterFirst,
            .button = true};
}

Rules Rules::stone_scoring() {
    return {.ko = KoRule::Simple, .handicap_bonus = HandicapBonus::None, .tax = Tax::All};
}

Rules Rules::ancient_territory() {
    Rules rules = japanese();
    rules.tax = Tax::All;
    return rules;
}

std::optional<Rules> Rules::named(std::string_view name) {
    const std::string wanted = ascii::fold(name);
    for (const NamedRules& known : kNamedRules) {
        if (ascii::fold(known.name) == wanted) return known.make();
    }
    for (const NamedRules& known : kOtherNames) {
        if (ascii::fold(known.name) == wanted) return known.make();
    }
    return std::nullopt;
}

std::string_view Rules::name() const {
    for (const NamedRules& known : kNamedRules) {
        if (known.make() == *this) return known.name;
    }
    return {};
}

double Rules::default_komi() const {
    if (scoring == Scoring::Territory) return 6.5;
    return button ? 7 : 7.5;
}

// With pass stones, counting territory must match counting area, eyes in seki and all.
Tax Rules::tax_in_force() const {
    return tax.value_or(scoring == Scoring::Area || pass_stones ? Tax::None : Tax::Seki);
}

bool operator==(const Rules& left, const Rules& right) {
    const auto parts = [](const Rules& rules) {
        return std::tuple{
            rules.scoring,          rules.ko,          rules.handicap_bonus, rules.suicide,
            rules.dead_stones_stay, rules.pass_stones, rules.tax_in_force(), rules.has_button()};
    };
    return parts(left) == parts(right);
}

}  // namespace hayago
