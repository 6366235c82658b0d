#include "engine/sgf/validate.hpp"

#include <cmath>

namespace hayago::sgf {

void validate(const Record& record) {
    const Size size = record.size;
    if (!size.is_supported()) throw Error{"a board has sides of 2 to 25, not " + to_string(size)};
    if (record.komi && !std::isfinite(*record.komi)) throw Error{"komi must be a finite number"};
    if (record.handicap < 0 || record.handicap >= size.area()) {
        throw Error{"the handicap does not fit on the board"};
    }
    if (const int stones = record.handicap_without_stones.value_or(0); stones != 0 && stones != 1) {
        throw Error{"a handicap without stones is 0 or 1"};
    }
    const auto require_on_board = [size](Point point) {
        if (size.contains(point)) return;
        throw Error{to_string(point) + " is off the " + to_string(size) + " board"};
    };

    if (record.moves.size() > kMaxMoves) throw Error{"the record has too many moves"};
    for (const Move move : record.moves) {
        if (move.point) require_on_board(*move.point);
    }

    std::size_t earliest = 0;
    std::size_t placements = 0;
    for (const Setup& setup : record.setups) {
        if (setup.after_moves < earliest || setup.after_moves > record.moves.size()) {
            throw Error{"the set-ups of the record are not in the order of play"};
        }
        earliest = setup.after_moves + 1;
        placements += setup.placements.size();
        for (const Placement& placement : setup.placements) require_on_board(placement.point);
    }
    if (placements > kMaxSetupPoints) throw Error{"the record has too many set-up points"};
}

}  // namespace hayago::sgf
