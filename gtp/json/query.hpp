#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hayago/player.hpp>

#include "gtp/json/value.hpp"
#include "gtp/protocol/words.hpp"

namespace hayago::gtp::json {

inline constexpr std::size_t kMaxQueryMoves = 10'000;

/// Reads "BLACK", "WHITE" or "SIDETOMOVE", for which it gives nothing. Throws a Failure.
[[nodiscard]] std::optional<Color> parse_viewpoint(std::string_view text);

/// What a query that says nothing gets.
struct Defaults {
    Rules rules{};
    Limit limit{};
    std::optional<Color> viewpoint{};  ///< Whose values are reported, if not the mover's.
};

/// What a client wants in each result.
struct Wishes {
    std::optional<Color> viewpoint{};
    std::size_t longest_line = 16;
    bool ownership = false;
    bool move_ownership = false;
    bool policy = false;
    bool line_visits = false;
};

struct Turn {
    std::size_t number = 0;  ///< How many moves have been played.
    std::int64_t priority = 0;
};

/// A query of KataGo's analysis protocol, whose moves are known to be legal.
struct AnalysisQuery {
    std::string id{};
    Size size{};
    Rules rules{};
    std::optional<double> komi{};
    std::vector<Move> stones{};
    std::optional<Color> first_player{};
    std::vector<Move> moves{};
    std::vector<Turn> turns{};
    Limit limit{};
    std::vector<Restriction> restrictions{};
    Wishes wishes{};
    std::optional<Seconds> first_report{};
    std::optional<Seconds> report_interval{};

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

/// Throws a FieldFailure.
[[nodiscard]] AnalysisQuery read_query(const Value& object, const Defaults& defaults,
                                       const WarnOfField& warn);

}  // namespace hayago::gtp::json
