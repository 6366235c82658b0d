// From a record to a game, and back.

#include <algorithm>
#include <tuple>

#include <hayago/handicap.hpp>
#include <hayago/sgf.hpp>

#include "engine/board/ascii.hpp"
#include "engine/rules/rule_names.hpp"
#include "engine/sgf/servers.hpp"
#include "engine/sgf/validate.hpp"

namespace hayago::sgf {
namespace {

using Stones = Grid<std::optional<Color>>;

/// The stones whose chains have a liberty.
Stones breathing(const Stones& stones) {
    const Size size = stones.size();
    Stones kept{size};
    std::vector<Point> reached = size.points();
    std::erase_if(reached, [&](Point point) { return stones[point].has_value(); });
    while (!reached.empty()) {
        const Point point = reached.back();
        reached.pop_back();
        for (const Point next : size.neighbors(point)) {
            if (!stones[next] || kept[next]) continue;
            if (stones[point] && stones[point] != stones[next]) continue;
            kept[next] = stones[next];
            reached.push_back(next);
        }
    }
    return kept;
}

void apply_setup(Game& game, const Setup& setup, const Warn& on_repair) {
    if (!setup.placements.empty()) {
        const std::string place = "set-up before move " + std::to_string(setup.after_moves + 1);
        const Stones before = game.board().grid();
        Stones after = before;
        for (const auto& [point, stone] : setup.placements) after[point] = stone;
        try {
            if (after != before) game.set_up(Board{after}, game.to_move());
        } catch (const std::invalid_argument& error) {
            if (!on_repair) throw Error{place + ": " + error.what()};
            game.set_up(Board{breathing(after)}, game.to_move());
            on_repair(place + ": stones with no liberty were taken off");
        }
    }
    if (setup.to_move) game.set_to_move(*setup.to_move);
}

void play_recorded(Game& game, const Move& move, std::size_t number, const Warn& on_repair) {
    const std::optional<Illegal> illegal = game.play(move, Enforce::Nothing).illegal;
    if (!illegal || !move.point) return;
    const std::string place = "move " + std::to_string(number) + ", " + to_string(move);
    if (!on_repair) throw Error{place + ": " + to_string(*illegal)};
    Stones stones = game.board().grid();
    stones[*move.point].reset();
    game.set_up(Board{stones}, move.color);
    game.play(move, Enforce::Nothing);
    on_repair(place + ": it replaces the stone that was there");
}

/// Some servers name a handicap and take its stones for granted. White's first move shows it.
bool implies_handicap_stones(const Record& record) {
    if (record.handicap < 2 || record.handicap > max_fixed_handicap(record.size)) return false;
    if (record.moves.empty() || record.moves[0].color == Color::Black) return false;
    if (std::ranges::any_of(record.setups,
                            [](const Setup& setup) { return !setup.placements.empty(); })) {
        return false;
    }
    // If the moves do not fit round them, they stood elsewhere.
    Game game{record.size};
    game.place_handicap(fixed_handicap(record.size, record.handicap));
    return std::ranges::all_of(
        record.moves, [&](const Move& move) { return !game.play(move, Enforce::Nothing).illegal; });
}

/// The stones before the first move, less any that could not stand there.
Board starting_board(const Record& record) {
    Stones stones{record.size};
    if (!record.setups.empty() && record.setups.front().after_moves == 0) {
        for (const auto& [point, stone] : record.setups.front().placements) stones[point] = stone;
    }
    return Board{breathing(stones)};
}

/// Without a word from the record or the caller, the custom of its server holds.
void state_rules(const Record& record, const ReplayOptions& options, StatedTerms& stated,
                 std::vector<std::string>& assumed) {
    stated.rules = record.rules;
    if (stated.rules) return;
    if (options.rules_are_chosen || options.rules != Rules{}) {
        stated.rules = options.rules;
        assumed.push_back(rules_title(*stated.rules) + ", as chosen, since the record names none");
    } else if (const std::optional<Rules> usual = usual_rules_on(record.server)) {
        stated.rules = usual;
        assumed.push_back(rules_title(*usual) + ", as usual on " + record.server);
    }
}

void state_komi(const Record& record, const ReplayOptions& options, StatedTerms& stated,
                std::vector<std::string>& assumed) {
    const auto assume = [&](double komi, const std::string& why) {
        stated.komi = komi;
        assumed.push_back("komi " + ascii::decimal(komi) + ", " + why);
    };
    stated.komi = record.komi;
    if (!record.komi && options.komi) {
        assume(*options.komi, "as chosen, since the record names none");
    } else if (record.komi && !record.komi_as_written.empty()) {
        assume(*record.komi, "which the record writes as " + record.komi_as_written);
    } else if (record.server == kFox && record.komi == 0 && stated.handicap.value_or(0) == 0 &&
               record.setups.empty() && handicap_shown(Board{record.size}, record.moves) == 0) {
        assume(record.rules.value_or(Rules::japanese()).default_komi(),
               "since Fox writes 0 for an even game");
    }
}

Game game_before_setup(const Record& record, const ReplayOptions& options) {
    const Terms terms = terms_of(record, options);
    Game game{record.size, terms.rules};
    if (implies_handicap_stones(record)) {
        game.place_handicap(fixed_handicap(record.size, record.handicap));
    }
    game.declare_handicap(terms.handicap);
    // The komi of an even game goes on following the rules, as in any other Game.
    if (record.komi || options.komi || terms.komi != game.komi()) game.set_komi(terms.komi);
    if (terms.handicap >= 2 && !record.setups.empty()) game.set_to_move(Color::White);
    return game;
}

}  // namespace

bool operator==(const Record& left, const Record& right) {
    const auto parts = [](const Record& record) {
        return std::tie(record.size, record.komi, record.rules, record.handicap,
                        record.black_player, record.white_player, record.result, record.comment,
                        record.setups, record.moves, record.server, record.handicap_without_stones);
    };
    return parts(left) == parts(right);
}

Terms terms_of(const Record& record, const ReplayOptions& options) {
    validate(record);
    StatedTerms stated{.handicap =
                           record.handicap >= 2 ? record.handicap : record.handicap_without_stones};
    std::vector<std::string> assumed;
    state_rules(record, options, stated, assumed);
    state_komi(record, options, stated, assumed);

    // Moves that follow later set-up stones show nothing of how the game began.
    const auto later = std::ranges::find_if(record.setups, [](const Setup& setup) {
        return setup.after_moves > 0 && !setup.placements.empty();
    });
    const std::size_t moves =
        later == record.setups.end() ? record.moves.size() : later->after_moves;
    Terms terms =
        settle_terms(stated, starting_board(record), std::span{record.moves}.first(moves));
    terms.assumed.insert(terms.assumed.begin(), assumed.begin(), assumed.end());
    if (implies_handicap_stones(record)) {
        terms.assumed.emplace_back("the handicap on the star points, as the record places none");
    }
    return terms;
}

Game replay(const Record& record, const ReplayOptions& options) {
    if (options.before_move == 0U) throw Error{"moves are numbered from 1"};

    Game game = game_before_setup(record, options);
    auto setup = record.setups.begin();
    for (std::size_t played = 0;; ++played) {
        if (setup != record.setups.end() && setup->after_moves == played) {
            apply_setup(game, *setup++, options.on_repair);
        }
        if (played == record.moves.size()) break;

        game.set_to_move(record.moves[played].color);
        if (options.before_move == played + 1) break;
        play_recorded(game, record.moves[played], played + 1, options.on_repair);
    }
    return game;
}

Record record_of(const Game& game) {
    Record record{.size = game.size(),
                  .komi = game.komi(),
                  .rules = game.rules(),
                  .handicap = game.handicap() >= 2 ? game.handicap() : 0,
                  .result = game.result().value_or(""),
                  .moves = {game.moves().begin(), game.moves().end()}};
    if (record.handicap == 0 && handicap_shown(game.start(), game.moves()) > 0) {
        record.handicap_without_stones = 0;
    }

    Setup start{.to_move = game.situations().front().to_move};
    for (const Color color : {Color::Black, Color::White}) {
        for (const Point stone : game.start().stones(color)) {
            start.placements.push_back({stone, color});
        }
    }
    // The turn is written only where a reader could not take it for granted.
    const bool turn_was_set = !record.moves.empty() && game.to_move() == record.moves.back().color;
    if (!start.placements.empty() || start.to_move == Color::White) record.setups.push_back(start);
    if (turn_was_set) {
        record.setups.push_back({.after_moves = record.moves.size(), .to_move = game.to_move()});
    }
    return record;
}

}  // namespace hayago::sgf
