#pragma once

#include <algorithm>

#include "playout/kernel/kernel.hpp"
#include "playout/kernel/set_up.hpp"
#include "playout/policy/learned_policy.hpp"

namespace hayago::playout {

/// Follows a game with the very code that plays out, so that training sees what playouts see.
template <class Bits>
class LearnedPolicyObserver final : public PolicyObserver {
public:
    LearnedPolicyObserver(Size size, const PolicyTable& table) : game_{size, table} {}

    void set_root(const Position& root) override {
        game_.set_position(root);
        to_move_ = root.to_move;
    }

    void play(Cell cell) override { to_move_ = play_line(game_, to_move_, {&cell, 1}); }

    void list_options(PolicyOptions& options) const override {
        options.spots.clear();
        options.replies.clear();
        const ChainBoard<Bits>& board = game_.board();
        const auto is_option = [&](Cell cell) {
            return game_.weight(to_move_, cell) != 0 && cell != board.ko(to_move_);
        };
        board.empty().for_each([&](Cell cell) {
            if (!is_option(cell)) return;
            options.spots.push_back({.cell = cell,
                                     .shape = game_.shapes()[cell],
                                     .self_atari = classify_self_atari(board, to_move_, cell),
                                     .last_move_direction = direction_of_last_move(cell)});
        });
        game_.suggest_replies(to_move_, [&](Cell cell, Tactic tactic) {
            if (is_option(cell)) options.replies.push_back({cell, tactic});
        });
    }

private:
    [[nodiscard]] int direction_of_last_move(Cell cell) const {
        if (game_.last_move().is_none()) return -1;
        for (int i = 0; i < 8; ++i) {
            if (cell + ShapeMap<Bits>::kSteps[i] == game_.last_move()) return i;
        }
        return -1;
    }

    LearnedPolicy<Bits> game_;
    Color to_move_ = Color::Black;
};

}  // namespace hayago::playout
