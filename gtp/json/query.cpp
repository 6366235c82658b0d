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
constexpr std::size_t kMostRestrictions = 16;

Color as_color(const Value& value) {
    if (const std::optional<Color> color = parse_color(as_text(value))) return *color;
    throw Failure{fmt::format("expected B or W, not {}", quote(as_text(value)))};
}

Move as_move(Color color, const Value& value, Size size) {
    const std::string& text = as_text(value);
    const std::optional<Move> move = parse_move(color, text, size);
    if (move && (!move->point || size.contains(*move->point))) return *move;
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

/// As KataGo places them: one by one, each as a move that may capture or kill its own chain.
Board starting_board(const AnalysisQuery& query) {
    Board board{query.size};
    for (const Move& stone : query.stones) {
        if (!stone.point) throw Failure{"a pass is not a stone"};
        if (board.at(*stone.point) == opponent(stone.color)) {
            Grid<std::optional<Color>> grid = board.grid();
            grid[*stone.point].reset();
            board = Board{grid};
        }
        board.play(stone, Suicide::Allowed);
        board.play(Move::pass(opponent(stone.color)));  // There is no ko among them.
    }
    return board;
}

Terms terms_from(const AnalysisQuery& query, const Board& start, std::size_t turn) {
    const std::span<const Move> counted =
        query.run_is_handicap ? query.moves : std::span<const Move>{};
    Terms terms = settle_terms(query.stated, start, counted);
    terms.handicap = handicap_shown(start, counted.first(std::min(turn, counted.size())));
    return terms;
}

class QueryReader {
public:
    QueryReader(const Value& object, const Defaults& defaults, const WarnOfField& warn,
                const Warn& on_ignored)
        : object_{object},
          defaults_{defaults},
          warn_{warn},
          on_ignored_{on_ignored},
          settings_{defaults.settings} {}

    AnalysisQuery read() && {
        require("id", [&](const Value& value) { query_.id = as_text(value); });
        read_settings();
        read_terms();
        read_position();
        read_turns();
        read_limit();
        read_restrictions("avoidMoves", false);
        read_restrictions("allowMoves", true);
        read_wishes();
        for (const auto& [field, value] : object_.items()) {
            if (known_.contains(field) || settings_.warns_of_unused_fields == false) continue;
            warn_(field, "hayago does not use this field");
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

    void read_settings() {
        settings_.max_visits.reset();
        settings_.max_playouts.reset();
        settings_.max_time.reset();
        offer("overrideSettings", [&](const Value& value) {
            for (const auto& item : as_object(value).items()) {
                const std::string& name = item.key();
                const std::string word = as_word(item.value());
                if (word.empty() || settings_.set(name, word) != Fate::Ignored) continue;
                on_ignored_(name);
                // Clients send this with every query, and some give up at a warning.
                if (name == "ignorePreRootHistory") continue;
                warn_("overrideSettings", fmt::format("hayago does not use {}", quote(name)));
            }
            if (settings_.advantage != defaults_.settings.advantage && settings_.advantage != 0 &&
                !defaults_.has_katago_network) {
                warn_("overrideSettings", std::string{kAdvantageIsUnused});
            }
        });
        offer("maxVisits",
              [&](const Value& value) { settings_.max_visits = as_integer(value, 1, kHuge); });
        offer("analysisPVLen", [&](const Value& value) {
            settings_.set("analysisPVLen", std::to_string(as_integer(value, 0, 10'000)));
        });
    }

    void read_terms() {
        StatedTerms& stated = query_.stated;
        std::optional<KataGoRules> rules = settings_.rules;
        if (defaults_.rules) rules = KataGoRules{*defaults_.rules};
        stated.komi = settings_.komi;
        offer("rules", [&](const Value& value) {
            rules = as_rules(value, [&](const std::string& text) { warn_("rules", text); });
            if (rules->komi) stated.komi.reset();
        });
        offer("whiteHandicapBonus", [&](const Value& value) {
            if (!rules) rules.emplace();
            set_rule(rules->rules, "whiteHandicapBonus", as_word(value));
        });
        if (rules) stated.rules = rules->rules;
        if (rules && !stated.komi) stated.komi = rules->komi;
        offer("komi",
              [&](const Value& value) { stated.komi = as_number(value, -kMostKomi, kMostKomi); });
        query_.run_is_handicap = settings_.run_is_handicap.value_or(true);
    }

    /// Each of KataGo's limits holds until a query sets that one. Either count replaces the flags'.
    void read_limit() {
        const bool has_own_count = settings_.max_visits || settings_.max_playouts;
        const Limit flags = has_own_count ? Limit{.time = defaults_.limit.time} : defaults_.limit;
        const auto first_of = [](const auto& asked, const auto& flag, const auto& configured) {
            if (asked) return asked;
            return flag ? flag : configured;
        };
        const KataGoSettings& config = defaults_.settings;
        query_.limit = {
            .playouts = first_of(settings_.max_playouts, flags.playouts, config.max_playouts),
            .time = first_of(settings_.max_time, flags.time, config.max_time),
            .visits = first_of(settings_.max_visits, flags.visits, config.max_visits)};
    }

    void read_restrictions(const char* field, bool allows) {
        offer(field, [&](const Value& value) {
            if (as_array(value).size() > kMostRestrictions) {
                throw Failure{
                    fmt::format("there are more than the limit of {}", kMostRestrictions)};
            }
            std::set<Color> players;
            for (const Value& each : value) {
                query_.restrictions.push_back(as_restriction(each, query_.size, allows));
                if (!allows || players.insert(as_color(member(each, "player"))).second) continue;
                throw Failure{"a player may have only one entry; list all of their moves in it"};
            }
        });
    }

    void read_wishes() {
        query_.settings = settings_;
        InfoFormat& wishes = query_.wishes;
        wishes.viewpoint = settings_.viewpoint;
        wishes.longest_line = settings_.longest_line.value_or(wishes.longest_line);
        for (const auto& wish :
             {std::pair{"includeOwnership", &wishes.ownership},
              std::pair{"includeOwnershipStdev", &wishes.ownership_deviation},
              std::pair{"includeMovesOwnership", &wishes.move_ownership},
              std::pair{"includeMovesOwnershipStdev", &wishes.move_ownership_deviation},
              std::pair{"includeNoResultValue", &wishes.no_result_value},
              std::pair{"includePolicy", &query_.wants_policy},
              std::pair{"includePVVisits", &wishes.line_visits}}) {
            offer(wish.first, [&](const Value& value) { *wish.second = as_boolean(value); });
        }
        offer("reportDuringSearchEvery", [&](const Value& value) {
            query_.first_report = query_.report_interval = as_interval(value);
        });
        offer("firstReportDuringSearchAfter",
              [&](const Value& value) { query_.first_report = as_interval(value); });
    }

    const Value& object_;
    const Defaults& defaults_;
    const WarnOfField& warn_;
    const Warn& on_ignored_;
    KataGoSettings settings_;
    AnalysisQuery query_;
    std::set<std::string, std::less<>> known_;
};

}  // namespace

Terms AnalysisQuery::terms_at(std::size_t turn) const {
    return terms_from(*this, starting_board(*this), turn);
}

Game AnalysisQuery::game_at(std::size_t turn) const {
    Board start = starting_board(*this);
    const Terms terms = terms_from(*this, start, turn);
    const Color without_moves = terms.handicap > 0 ? Color::White : Color::Black;
    Game game{std::move(start),
              first_player.value_or(moves.empty() ? without_moves : moves.front().color)};
    set_terms(game, terms);
    for (const Move& move : std::span{moves}.first(turn)) {
        // The client has refereed the game, under rules that may not be those it names.
        if (game.play(move, Enforce::AnyKo)) continue;
        throw Failure{fmt::format("Illegal move {}: {}", game.moves().size(), vertex(move))};
    }
    return game;
}

AnalysisQuery read_query(const Value& object, const Defaults& defaults, const WarnOfField& warn,
                         const Warn& on_ignored) {
    return QueryReader{object, defaults, warn, on_ignored}.read();
}

}  // namespace hayago::gtp::json
