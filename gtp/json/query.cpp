#include "gtp/json/query.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "gtp/format/vertices.hpp"
#include "gtp/json/rules.hpp"

namespace hayago::gtp::json {
namespace {

constexpr std::int64_t kHuge = std::int64_t{1} << 62U;
constexpr double kMostKomi = 1000;
constexpr std::size_t kMostRestrictions = 16;

Color as_color(const Value& value) {
    if (const std::optional<Color> color = parse_color(as_text(value))) return *color;
    throw Failure{fmt::format("expected B or W, not {}", quote(as_text(value)))};
}

Move as_move(Color color, const Value& value, Size size) {
    const std::string& text = as_text(value);
    if (lower_case(text) == "pass") return Move::pass(color);
    const std::optional<Point> point = parse_point(text);
    if (point && size.contains(*point)) return {color, point};
    throw Failure{fmt::format("{} is not a point of the {} board", quote(text), to_string(size))};
}

std::vector<Move> as_moves(const Value& value, Size size) {
    if (as_array(value).size() > kMaxQueryMoves) {
        throw Failure{fmt::format("there are more than the limit of {}", kMaxQueryMoves)};
    }
    std::vector<Move> moves;
    for (const Value& pair : value) {
        if (as_array(pair).size() != 2) throw Failure{R"(expected pairs such as ["B","D4"])"};
        moves.push_back(as_move(as_color(pair[0]), pair[1], size));
    }
    return moves;
}

Seconds as_interval(const Value& value) {
    return Seconds{std::max(as_number(value, 0, 1e30), 0.01)};
}

const Value& member(const Value& object, const char* key) {
    if (!as_object(object).contains(key)) throw Failure{fmt::format("{} is missing", key)};
    return object[key];
}

Restriction as_restriction(const Value& value, Size size, bool lists_what_is_allowed) {
    const Color color = as_color(member(value, "player"));
    Restriction restriction{
        .depth = static_cast<int>(as_integer(member(value, "untilDepth"), 1, 1'000'000'000))};
    std::set<std::optional<Point>> listed;
    for (const Value& move : as_array(member(value, "moves"))) {
        listed.insert(as_move(color, move, size).point);
    }
    const auto consider = [&](std::optional<Point> point) {
        if (listed.contains(point) != lists_what_is_allowed) {
            restriction.banned.push_back({color, point});
        }
    };
    consider(std::nullopt);
    for (const Point point : size.points()) consider(point);
    return restriction;
}

Board starting_board(const AnalysisQuery& query) {
    Grid<std::optional<Color>> grid{query.size};
    for (const Move& stone : query.stones) {
        if (!stone.point) throw Failure{"a pass is not a stone"};
        grid[*stone.point] = stone.color;
    }
    return Board{grid};
}

/// As KataGo infers it: Black's stones and opening run of moves, if White has no stone.
int handicap_of(const Board& start, std::span<const Move> moves) {
    if (!start.stones(Color::White).empty()) return 0;
    const auto end = std::ranges::find(moves, Color::White, &Move::color);
    const auto run = std::count_if(moves.begin(), end, [](Move move) { return !move.is_pass(); });
    const auto stones = static_cast<int>(std::ssize(start.stones(Color::Black)) + run);
    return stones >= 2 ? std::min(stones, start.size().area() - 1) : 0;
}

class QueryReader {
public:
    QueryReader(const Value& object, const Defaults& defaults, const WarnOfField& warn)
        : object_{object},
          defaults_{defaults},
          warn_{warn},
          query_{.rules = defaults.rules, .wishes = {.viewpoint = defaults.viewpoint}} {}

    AnalysisQuery read() && {
        require("id", [&](const Value& value) { query_.id = as_text(value); });
        read_position();
        read_turns();
        read_search();
        read_wishes();
        for (const auto& [field, value] : object_.items()) {
            if (!known_.contains(field)) warn_(field, "hayago does not use this field");
        }
        return std::move(query_);
    }

private:
    using Take = std::function<void(const Value&)>;

    void offer(const char* field, const Take& take) {
        known_.emplace(field);
        if (!object_.contains(field) || object_[field].is_null()) return;
        in_field(field, [&] { take(object_[field]); });
    }

    void require(const char* field, const Take& take) {
        known_.emplace(field);
        in_field(field, [&] { take(member(object_, field)); });
    }

    void read_position() {
        const auto side = [](const Value& value) {
            return static_cast<int>(as_integer(value, Size::kMinSide, Size::kMaxSide));
        };
        require("boardXSize", [&](const Value& value) { query_.size.width = side(value); });
        require("boardYSize", [&](const Value& value) { query_.size.height = side(value); });
        offer("rules", [&](const Value& value) {
            query_.rules = as_rules(value, [&](const std::string& text) { warn_("rules", text); });
        });
        offer("whiteHandicapBonus",
              [&](const Value& value) { query_.rules.handicap_bonus = as_handicap_bonus(value); });
        offer("komi",
              [&](const Value& value) { query_.komi = as_number(value, -kMostKomi, kMostKomi); });
        offer("initialPlayer", [&](const Value& value) { query_.first_player = as_color(value); });
        offer("initialStones", [&](const Value& value) {
            query_.stones = as_moves(value, query_.size);
            static_cast<void>(starting_board(query_));
        });
        require("moves", [&](const Value& value) {
            query_.moves = as_moves(value, query_.size);
            static_cast<void>(query_.game_at(query_.moves.size()));
        });
    }

    void read_turns() {
        std::vector<Turn>& turns = query_.turns;
        turns = {{.number = query_.moves.size()}};
        offer("analyzeTurns", [&](const Value& value) {
            if (as_array(value).empty()) throw Failure{"there is no turn to analyse"};
            turns.clear();
            for (const Value& number : value) {
                turns.push_back(
                    {static_cast<std::size_t>(as_integer(number, 0, std::ssize(query_.moves)))});
            }
        });
        offer("priority", [&](const Value& value) {
            for (Turn& turn : turns) turn.priority = as_integer(value, -kHuge, kHuge);
        });
        offer("priorities", [&](const Value& value) {
            if (as_array(value).size() != turns.size()) throw Failure{"expected one for each turn"};
            for (std::size_t i = 0; i < turns.size(); ++i) {
                turns[i].priority = as_integer(value[i], -kHuge, kHuge);
            }
        });
        std::set<std::size_t> seen;
        std::erase_if(turns, [&](const Turn& turn) { return !seen.insert(turn.number).second; });
    }

    void read_search() {
        offer("overrideSettings", [&](const Value& value) {
            for (const auto& [name, setting] : as_object(value).items()) {
                read_setting(name, setting);
            }
        });
        offer("maxVisits", [&](const Value& value) { read_setting("maxVisits", value); });
        Limit& limit = query_.limit;
        if (!limit.time) limit.time = defaults_.limit.time;
        if (!limit.visits && !limit.playouts) {
            limit.visits = defaults_.limit.visits;
            limit.playouts = defaults_.limit.playouts;
        }
        for (const char* field : {"avoidMoves", "allowMoves"}) {
            offer(field, [&](const Value& value) {
                if (as_array(value).size() > kMostRestrictions) {
                    throw Failure{
                        fmt::format("there are more than the limit of {}", kMostRestrictions)};
                }
                const bool allows = field == std::string_view{"allowMoves"};
                for (const Value& each : value) {
                    query_.restrictions.push_back(as_restriction(each, query_.size, allows));
                }
            });
        }
    }

    void read_setting(const std::string& name, const Value& value) {
        if (name == "reportAnalysisWinratesAs") {
            query_.wishes.viewpoint = parse_viewpoint(as_text(value));
        } else if (name == "maxVisits") {
            query_.limit.visits = as_integer(value, 1, kHuge);
        } else if (name == "maxPlayouts") {
            query_.limit.playouts = as_integer(value, 1, kHuge);
        } else if (name == "maxTime") {
            query_.limit.time = Seconds{as_number(value, 0, 1e30)};
        } else if (name != "wideRootNoise" && name != "ignorePreRootHistory") {
            // Clients send those two with every query, and they only tune KataGo's search.
            warn_("overrideSettings", fmt::format("hayago does not use {}", quote(name)));
        }
    }

    void read_wishes() {
        Wishes& wishes = query_.wishes;
        for (const auto& wish : {std::pair{"includeOwnership", &wishes.ownership},
                                 std::pair{"includeMovesOwnership", &wishes.move_ownership},
                                 std::pair{"includePolicy", &wishes.policy},
                                 std::pair{"includePVVisits", &wishes.line_visits}}) {
            offer(wish.first, [&](const Value& value) { *wish.second = as_boolean(value); });
        }
        offer("analysisPVLen", [&](const Value& value) {
            wishes.longest_line = 1 + static_cast<std::size_t>(as_integer(value, 0, 10'000));
        });
        offer("reportDuringSearchEvery", [&](const Value& value) {
            query_.first_report = query_.report_interval = as_interval(value);
        });
        offer("firstReportDuringSearchAfter",
              [&](const Value& value) { query_.first_report = as_interval(value); });
    }

    const Value& object_;
    const Defaults& defaults_;
    const WarnOfField& warn_;
    AnalysisQuery query_;
    std::set<std::string, std::less<>> known_;
};

}  // namespace

std::optional<Color> parse_viewpoint(std::string_view text) {
    const std::optional<Color> color = parse_color(text);
    if (color || lower_case(text) == "sidetomove") return color;
    throw Failure{fmt::format("expected BLACK, WHITE or SIDETOMOVE, not {}", quote(text))};
}

Game AnalysisQuery::game_at(std::size_t turn) const {
    Board start = starting_board(*this);
    const std::span<const Move> played = std::span{moves}.first(turn);
    const int handicap = handicap_of(start, played);
    const Color without_moves = handicap > 0 ? Color::White : Color::Black;
    Game game{std::move(start),
              first_player.value_or(moves.empty() ? without_moves : moves.front().color), rules};
    if (komi) game.set_komi(*komi);
    game.declare_handicap(handicap);
    for (const Move& move : played) {
        // The client has refereed the game, under rules that may not be those it names.
        if (game.check(move, Enforce::Tolerant).value_or(Illegal::Ko) != Illegal::Ko) {
            throw Failure{fmt::format("Illegal move {}: {}", game.moves().size(), vertex(move))};
        }
        game.play(move, Enforce::Nothing);
    }
    return game;
}

AnalysisQuery read_query(const Value& object, const Defaults& defaults, const WarnOfField& warn) {
    return QueryReader{object, defaults, warn}.read();
}

}  // namespace hayago::gtp::json
