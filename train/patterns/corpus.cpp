#include "train/patterns/corpus.hpp"

#include <fmt/core.h>

#include <hayago/sgf.hpp>

namespace hayago::train {
namespace {

TrainingGame training_game_from(const sgf::Record& record) {
    if (record.moves.empty()) throw sgf::Error("the game has no moves");
    if (!record.setups.empty() && record.setups.back().after_moves > 0) {
        throw sgf::Error("stones are set up in mid-game");
    }
    Board board = sgf::replay(record, {.before_move = 1}).board();
    Color to_move = record.moves.front().color;
    TrainingGame game{Position{board, to_move}, {}};
    game.moves.reserve(record.moves.size());
    for (const Move move : record.moves) {
        const auto illegal = move.color == to_move ? board.play(move).illegal : Illegal::OutOfTurn;
        if (illegal) {
            throw sgf::Error(
                fmt::format("move {}: {}", game.moves.size() + 1, to_string(*illegal)));
        }
        game.moves.push_back(cell_of(game.start.layout, move));
        to_move = opponent(to_move);
    }
    return game;
}

}  // namespace

void Corpus::read(std::istream& input, const std::function<void(const std::string&)>& on_skip) {
    sgf::Reader reader{input};
    for (int number = 1;; ++number) {
        try {
            const std::optional<sgf::Record> record = reader.next();
            if (!record) return;
            games.push_back(training_game_from(*record));
        } catch (const sgf::Error& error) {
            ++skipped;
            on_skip(fmt::format("game {}: {}", number, error.what()));
        }
    }
}

std::int64_t Corpus::move_count() const {
    std::int64_t count = 0;
    for (const TrainingGame& game : games) count += std::ssize(game.moves);
    return count;
}

}  // namespace hayago::train
