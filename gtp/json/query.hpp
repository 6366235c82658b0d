#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/player.hpp>
#include <hayago/terms.hpp>

#include "gtp/format/analysis.hpp"
#include "gtp/json/settings.hpp"
#include "gtp/json/value.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp::json {

inline constexpr std::size_t kMaxQueryMoves = 10'000;

/// What a query that says nothing gets.
struct Defaults {
    std::optional<Rules> rules{};  ///< These two are our flags', which come before the settings.
    Limit limit{};
    KataGoSettings settings{};
    bool has_katago_network = false;
};

struct Turn {
    std::size_t number = 0;  ///< How many moves have been played.
    std::int64_t priority = 0;
};

/// A query of KataGo's analysis protocol, whose moves are known to be legal.
struct AnalysisQuery {
    std::string id{};
    Size size{};
    StatedTerms stated{};
    bool run_is_handicap = true;
    std::vector<Move> stones{};
    std::optional<Color> first_player{};
    std::vector<Move> moves{};
    std::vector<Turn> turns{};
    Limit limit{};
    std::vector<Restriction> restrictions{};
    InfoFormat wishes{.longest_line = 16};
    bool wants_policy = false;
    KataGoSettings settings{};  ///< With its overrides.
    std::optional<Seconds> first_report{};
    std::optional<Seconds> report_interval{};

    /// As in KataGo, a handicap is that of the stones so far. Komi is that of the whole game.
    [[nodiscard]] Terms terms_at(std::size_t turn) const;
    [[nodiscard]] Game game_at(std::size_t turn) const;
};

/// A refusal that names the field at fault.
class FieldFailure : public Failure {
public:
    FieldFailure(std::string_view field, const std::string& what) : Failure{what}, field_{field} {}
    [[nodiscard]] const std::string& field() const { return field_; }

private:
    std::string field_;
};

/// Runs `action`, and blames `field` for any error in it.
template <class Action>
void in_field(std::string_view field, const Action& action) {
    try {
        action();
    } catch (const std::exception& error) {
        throw FieldFailure{field, error.what()};
    }
}

using WarnOfField = std::function<void(std::string_view field, const std::string& warning)>;

/// Throws a FieldFailure. `on_ignored` is given the name of each setting that is not obeyed.
[[nodiscard]] AnalysisQuery read_query(const Value& object, const Defaults& defaults,
                                       const WarnOfField& warn, const Warn& on_ignored);

}  // namespace hayago::gtp::json
