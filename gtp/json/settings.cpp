#include "gtp/json/settings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include <hayago/grid.hpp>
#include <hayago/player.hpp>

#include "gtp/protocol/words.hpp"

namespace hayago::gtp::json {
namespace {

using Word = std::string_view;

std::int64_t limit_in(Word value) {
    return std::llround(
        std::min(number_in(value, 1, 1e30), static_cast<double>(KataGoSettings::kNoLimit)));
}

int threads_in(Word value) { return static_cast<int>(integer_in(value, 1, 1 << 20)); }

int side_in(Word value) {
    return static_cast<int>(integer_in(value, Size::kMinSide, Size::kMaxSide));
}

double komi_in(Word value) { return number_in(value, -kMostKomi, kMostKomi); }

std::optional<Color> viewpoint_in(Word value) {
    const std::optional<Color> color = parse_color(value);
    if (color || lower_case(value) == "sidetomove") return color;
    throw bad_value("BLACK, WHITE or SIDETOMOVE", value);
}

void set_root_noise(KataGoSettings& settings, Word value) {
    settings.root_noise = number_in(value, 0, kMostRootNoise);
}

void set_profile(KataGoSettings& settings, Word value) {
    const std::optional<HumanProfile> profile = HumanProfile::parse(value);
    if (!profile && value != "_") {
        throw bad_value("a profile such as rank_5k, preaz_2d or proyear_1990", value);
    }
    settings.profile = profile;
    settings.profile_name = profile ? value : "";
}

struct Setting {
    Word name;
    void (*set)(KataGoSettings& settings, Word value);
};

constexpr std::array kObeyed{
    Setting{"rules",
            [](KataGoSettings& s, Word v) {
                s.rules = parse_rules(v, [](const std::string& why) { throw Failure{why}; });
            }},
    Setting{"komi", [](KataGoSettings& s, Word v) { s.komi = komi_in(v); }},
    Setting{"ignoreGTPAndForceKomi", [](KataGoSettings& s, Word v) { s.forced_komi = komi_in(v); }},
    Setting{"assumeMultipleStartingBlackMovesAreHandicap",
            [](KataGoSettings& s, Word v) { s.run_is_handicap = on_or_off(v); }},
    Setting{"defaultBoardSize",
            [](KataGoSettings& s, Word v) {
                s.width = s.width.value_or(side_in(v));
                s.height = s.height.value_or(side_in(v));
            }},
    Setting{"defaultBoardXSize", [](KataGoSettings& s, Word v) { s.width = side_in(v); }},
    Setting{"defaultBoardYSize", [](KataGoSettings& s, Word v) { s.height = side_in(v); }},
    Setting{"maxVisits", [](KataGoSettings& s, Word v) { s.max_visits = limit_in(v); }},
    Setting{"maxPlayouts", [](KataGoSettings& s, Word v) { s.max_playouts = limit_in(v); }},
    Setting{"maxTime",
            [](KataGoSettings& s, Word v) { s.max_time = Seconds{number_in(v, 0, 1e30)}; }},
    Setting{"lagBuffer", [](KataGoSettings& s, Word v) { s.lag = Seconds{number_in(v, 0, 3600)}; }},
    Setting{"numSearchThreads",
            [](KataGoSettings& s, Word v) { s.search_threads = threads_in(v); }},
    Setting{"numSearchThreadsPerAnalysisThread",
            [](KataGoSettings& s, Word v) { s.search_threads = threads_in(v); }},
    Setting{"numAnalysisThreads",
            [](KataGoSettings& s, Word v) { s.searches_at_once = threads_in(v); }},
    Setting{"searchRandSeed", [](KataGoSettings& s, Word v) { s.seed = std::hash<Word>{}(v); }},
    Setting{"wideRootNoise", set_root_noise},
    Setting{"analysisWideRootNoise", set_root_noise},
    Setting{"playoutDoublingAdvantage",
            [](KataGoSettings& s, Word v) {
                s.advantage = number_in(v, -kMostAdvantage, kMostAdvantage);
            }},
    Setting{"playoutDoublingAdvantagePla",
            [](KataGoSettings& s, Word v) { s.advantaged = viewpoint_in(v); }},
    Setting{"humanSLProfile", set_profile},
    Setting{"allowResignation", [](KataGoSettings& s, Word v) { s.resigns = on_or_off(v); }},
    Setting{"ponderingEnabled", [](KataGoSettings& s, Word v) { s.ponders = on_or_off(v); }},
    Setting{"cleanupBeforePass",
            [](KataGoSettings& s, Word v) {
                s.captures_dead = lower_case(v) != "auto" && on_or_off(v);
            }},
    Setting{"reportAnalysisWinratesAs",
            [](KataGoSettings& s, Word v) { s.viewpoint = viewpoint_in(v); }},
    Setting{"analysisPVLen",
            [](KataGoSettings& s, Word v) {
                s.longest_line = 1 + static_cast<std::size_t>(integer_in(v, 0, 10'000));
            }},
    Setting{"warnUnusedFields",
            [](KataGoSettings& s, Word v) { s.warns_of_unused_fields = on_or_off(v); }},
};

constexpr std::array<Word, 8> kPartsOfRules{"koRule",
                                            "scoringRule",
                                            "taxRule",
                                            "multiStoneSuicideLegal",
                                            "hasButton",
                                            "whiteHandicapBonus",
                                            "whiteBonusPerHandicapStone",
                                            "friendlyPassOk"};

/// Settings whose names start so are about logs, caches and the hardware that runs a network.
constexpr std::array<Word, 21> kHarmless{
    "log",       "nn",        "cuda",        "opencl",          "trt",
    "metal",     "gpu",       "deviceToUse", "useFP16",         "useNHWC",
    "numNN",     "numEigen",  "homeDataDir", "startupPrint",    "ogsChat",
    "mutexPool", "nodeTable", "maxBoard",    "requireMaxBoard", "gtpForceMax",
    "gtpDebug"};

/// At zero or false, these ask for what we do anyway.
constexpr std::array<Word, 4> kHarmlessWhenOff{"dynamicPlayoutDoublingAdvantageCapPerOppLead",
                                               "ignorePreRootHistory",
                                               "analysisIgnorePreRootHistory", "delayMoveScale"};

}  // namespace

Fate KataGoSettings::set(std::string_view name, std::string_view value) {
    value = trim(value);
    for (const Setting& known : kObeyed) {
        if (known.name != name) continue;
        known.set(*this, value);
        return Fate::Obeyed;
    }
    if (is_part_of_rules(name)) {
        KataGoRules changed = rules.value_or(KataGoRules{kRulesWithoutParts});
        set_rule(changed.rules, name, value);
        rules = changed;
        return Fate::Obeyed;
    }
    const bool is_off = parse_number(value) == 0 || parse_boolean(value) == false;
    const bool is_harmless =
        std::ranges::any_of(kHarmless, [&](Word start) { return name.starts_with(start); }) ||
        (is_off && std::ranges::count(kHarmlessWhenOff, name) > 0);
    return is_harmless ? Fate::Harmless : Fate::Ignored;
}

bool is_part_of_rules(std::string_view name) { return std::ranges::count(kPartsOfRules, name) > 0; }

}  // namespace hayago::gtp::json
