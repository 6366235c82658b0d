#include <hayago/human.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <string>

#include "playout/katago/human_facts.hpp"

namespace hayago {
namespace {

constexpr int kWeakestHumanRank = 29;

std::string human_rank_name(int rank) {
    return rank < 10 ? std::to_string(10 - rank) + 'd' : std::to_string(rank - 9) + 'k';
}

std::optional<int> human_rank_named(std::string_view name) {
    for (int rank = 1; rank <= kWeakestHumanRank; ++rank) {
        if (name == human_rank_name(rank)) return rank;
    }
    return std::nullopt;
}

}  // namespace

std::optional<HumanProfile> HumanProfile::parse(std::string_view name) {
    const std::string_view kind = name.substr(0, name.find('_'));
    const std::string_view rest = name.substr(std::min(kind.size() + 1, name.size()));
    for (int each = 1800; kind == "proyear" && each <= 2023; ++each) {
        if (rest == std::to_string(each)) return HumanProfile{.year = each};
    }
    const std::size_t divide = rest.find('_');
    const std::optional<int> black = human_rank_named(rest.substr(0, divide));
    const std::optional<int> white =
        divide == std::string_view::npos ? black : human_rank_named(rest.substr(divide + 1));
    if (!black || !white) return std::nullopt;
    if (kind == "rank") return HumanProfile{*black, *white, false, 2020, 3};
    if (kind == "preaz") return HumanProfile{*black, *white, false, 2016, 9};  // Before AlphaZero.
    return std::nullopt;
}

// Amateurs are those of KGS, with 20 minutes and five periods of 30 seconds.
std::array<float, playout::katago::kHumanFacts> playout::katago::human_facts(
    const HumanProfile& profile, Color mover, Size size) {
    constexpr int kRanks = 6;
    constexpr int kStepsOfRank = 34;
    constexpr int kRatedness = 74;
    constexpr int kUnknownClock = 75;
    constexpr int kByoYomi = 79;
    constexpr int kTimes = 82;
    constexpr int kArea = 86;
    constexpr int kDate = 87;
    constexpr int kWavesOfDate = 32;
    constexpr int kKgs = 153;
    constexpr int kGogod = 156;
    constexpr int kGo4go = 157;

    std::array<double, kHumanFacts> facts{1, 1};  // Both are human.
    const auto fill_rank = [&](int first, Color color) {
        const int rank = color == Color::Black ? profile.black_rank : profile.white_rank;
        std::fill_n(facts.begin() + first, std::clamp(rank, 0, kStepsOfRank), 1);
    };
    fill_rank(kRanks, mover);
    fill_rank(kRanks + kStepsOfRank, opponent(mover));

    const double amateur = profile.is_professional ? 0 : 1;
    facts[kRatedness] = amateur / 2;
    facts[profile.is_professional ? kUnknownClock : kByoYomi] = 1;
    facts[kTimes] = 0.4 * (std::log(amateur * 1200 + 60) - 6.5);
    facts[kTimes + 1] = 0.3 * (std::log(amateur * 30 + 1) - 3);
    facts[kTimes + 2] = 0.5 * (std::log(amateur * 5 + 2) - 1.5);
    facts[kTimes + 3] = 0.25 * (std::log(2.0) - 1.5);
    facts[kArea] = 0.5 * std::log(size.area() / 361.0);

    const std::chrono::sys_days date{std::chrono::year{profile.year} / profile.month / 1};
    for (int wave = 0; wave < kWavesOfDate; ++wave) {
        const double period = 7 * std::pow(80'000, wave / (kWavesOfDate - 1.0));
        const double angle =
            2 * std::numbers::pi * static_cast<double>(date.time_since_epoch().count()) / period;
        facts[kDate + 2 * wave] = std::cos(angle);
        facts[kDate + 2 * wave + 1] = std::sin(angle);
    }
    const int collection = profile.year <= 2020 ? kGogod : kGo4go;
    facts[profile.is_professional ? collection : kKgs] = 1;

    std::array<float, kHumanFacts> rounded{};
    std::ranges::transform(facts, rounded.begin(),
                           [](double fact) { return static_cast<float>(fact); });
    return rounded;
}

}  // namespace hayago
