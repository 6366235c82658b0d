#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <hayago/clock.hpp>
#include <hayago/human.hpp>
#include <hayago/move.hpp>

#include "gtp/json/rules.hpp"

namespace hayago::gtp::json {

/// What becomes of one of KataGo's settings.
enum class Fate : std::uint8_t {
    Obeyed,
    Harmless,  ///< It is about logs, graphics cards or the like, or it has the value that we
               ///< assume.
    Ignored,   ///< It would change a result, or nobody knows it.
};

/// Those of KataGo's settings that we obey, whether they come from a config file, the command line,
/// a query or `kata-set-param`. Each is empty until it is set.
struct KataGoSettings {
    /// KataGo has no word for "no limit", so clients send a number that is never reached.
    static constexpr std::int64_t kNoLimit = std::int64_t{1} << 50U;

    std::optional<KataGoRules> rules{};
    std::optional<double> komi{};
    std::optional<double> forced_komi{};
    std::optional<bool> run_is_handicap{};  ///< Whether Black's opening moves count as one.
    std::optional<int> width{};
    std::optional<int> height{};

    std::optional<std::int64_t> max_visits{};  ///< The root's, with those kept in the tree.
    std::optional<std::int64_t> max_playouts{};
    std::optional<Seconds> max_time{};
    std::optional<Seconds> lag{};
    std::optional<int> search_threads{};
    std::optional<int> searches_at_once{};
    std::optional<std::uint64_t> seed{};
    std::optional<double> root_noise{};  ///< For analysis alone.
    double advantage = 0;                ///< As in Query.
    std::optional<Color> advantaged{};   ///< Who has it, if not the side to move.
    std::optional<HumanProfile> profile{};
    std::string profile_name{};

    std::optional<bool> resigns{};
    std::optional<bool> ponders{};
    std::optional<bool> captures_dead{};

    std::optional<Color> viewpoint{};           ///< Whose values are reported, if not the mover's.
    std::optional<std::size_t> longest_line{};  ///< With its first move.
    std::optional<bool> warns_of_unused_fields{};

    [[nodiscard]] double advantage_of(Color mover) const {
        return advantaged.value_or(mover) == mover ? advantage : -advantage;
    }
    /// Throws a Failure for a bad value of a setting that is obeyed.
    Fate set(std::string_view name, std::string_view value);
};

inline constexpr std::string_view kAdvantageIsUnused =
    "playoutDoublingAdvantage is not obeyed without one of KataGo's networks";

/// A config names either whole rules or their parts, so an override of one kind drops the other.
[[nodiscard]] bool is_part_of_rules(std::string_view name);

}  // namespace hayago::gtp::json
