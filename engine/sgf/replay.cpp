// From a record to a game, and back.

#include <algorithm>

#include <hayago/sgf.hpp>

#include "engine/sgf/validate.hpp"

namespace hayago::sgf {
namespace {

void apply_setup(Game& game, const Setup& setup) {
    if (!setup.placements.empty()) {
        const Grid<std::optional<Color>> before = game.board().grid();
        Grid<std::optional<Color>> after = before;
        for (const auto& [point, stone] : setup.placements) after[point] = stone;
        try {
            if (after != before) game.set_up(Board{after}, game.to_move());
        } catch (const std::invalid_argument& error) {
            throw Error{"set-up before move " + std::to_string(setup.after_moves + 1) + ": " +
                        error.what()};
        }
    }
    if (setup.to_move) game.set_to_move(*setup.to_move);
}

Game game_before_setup(const Record& record, const ReplayOptions& options) {
    Game game{record.size, record.rules.value_or(options.rules)};
    if (const auto komi = record.komi ? record.komi : options.komi) game.set_komi(*komi);
    game.declare_handicap(record.handicap);
    if (record.handicap >= 2 && !record.setups.empty()) game.set_to_move(Color::White);
    return game;
}

}  // namespace

Game replay(const Record& record, const ReplayOptions& options) {
    validate(record);
    if (options.before_move == 0U) throw Error{"moves are numbered from 1"};

    Game game = game_before_setup(record, options);
    auto setup = record.setups.begin();
    for (std::size_t played = 0;; ++played) {
        if (setup != record.setups.end() && setup->after_moves == played) {
            apply_setup(game, *setup++);
        }
        if (played == record.moves.size()) break;

        const Move move = record.moves[played];
        game.set_to_move(move.color);
        if (options.before_move == played + 1) break;
        if (const auto illegal = game.play(move, Enforce::Nothing).illegal) {
            throw Error{"move " + std::to_string(played + 1) + ", " + to_string(move) + ": " +
                        to_string(*illegal)};
        }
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
