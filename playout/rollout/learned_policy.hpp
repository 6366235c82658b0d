#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/board/chain_board.hpp"
#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"
#include "playout/rollout/policy_options.hpp"
#include "playout/rollout/policy_table.hpp"
#include "playout/rollout/replies.hpp"
#include "playout/rollout/shape_code.hpp"
#include "playout/rollout/weight_map.hpp"
#include "playout/tactics/self_atari.hpp"

namespace hayago::playout {

/// Playouts that draw each move in proportion to learned weights.
///
/// Every point has the weight of its 3x3 shape, kept up to date move by move. Answers to the last
/// move get extra weight on top. A self-atari is dear to recognise, so it is caught after the
/// draw, and kept only with the probability that its kind has. Its point then stays *discounted*
/// by that much until the stones around it change, so that it is not drawn in vain again.
template <class Bits>
class LearnedPolicy {
public:
    LearnedPolicy(Size size, const PolicyTable& table) : table_{&table}, board_{size} {}

    void set_position(const Position& position) {
        board_ = set_up<Bits>(position);
        shapes_.reset(board_);
        weights_ = {};
        board_.empty().for_each([&](Cell cell) { reweigh(cell); });
        const Cell last = position.recent.cells[0];
        last_ = board_.has_stone(opponent(position.to_move), last) ? last : Cell::none();
        lost_ko_ = {};
        discounted_ = {};
        extra_.clear();
        if (!last_.is_none()) reweigh_around(last_);
    }

    [[nodiscard]] const ChainBoard<Bits>& board() const { return board_; }
    [[nodiscard]] const ShapeMap<Bits>& shapes() const { return shapes_; }
    /// Zero for an illegal move, ko aside, and for the mover's eye.
    [[nodiscard]] std::uint32_t weight(Color color, Cell cell) const {
        return weights_[cell][color];
    }
    [[nodiscard]] Cell last_move() const { return last_; }

    /// Calls `suggest(Cell, Tactic)` for each tactical answer that `color` has.
    template <class Suggest>
    void suggest_replies(Color color, Suggest suggest) const {
        if (!lost_ko_[color].is_none()) suggest(lost_ko_[color], Tactic{Reason::RetakeKo, 0});
        if (!last_.is_none()) Replies{board_, color, suggest}.answer(last_, eye_sides_);
    }

    /// Call it once in a position.
    [[nodiscard, gnu::noinline, gnu::flatten]] Cell choose(Color color, Random& random) {
        if (!lost_ko_[color].is_none()) reweigh(lost_ko_[color]);
        suggest_replies(color, [&](Cell cell, Tactic tactic) {
            extra_.add_reply(cell, table_->reply_weight(tactic, weight(color, cell)));
        });
        for (;;) {
            const Cell cell = draw(color, random);
            if (cell.is_none() || accept(color, cell, random)) return cell;
        }
    }

    [[gnu::noinline, gnu::flatten]] void play(Color color, Cell cell) {
        last_ = cell;
        lost_ko_[color] = board_.ko(color);
        shapes_.add_stone(color, cell);

        const Bits was_in_atari = board_.in_atari();
        Bits stale;
        stale |= board_.play(color, cell, [&](const Bits& freed, const Bits& relieved) {
            freed.for_each([&](Cell stone) { shapes_.remove_stone(opponent(color), stone); });
            stale = freed | corners_of(freed) | (relieved & discounted_) |
                    (was_in_atari - board_.in_atari()).neighbors();
        });
        const Bits& halo = board_.halo(color, cell);
        stale |= (halo & discounted_) | halo.only_if(board_.liberty_count(color, cell) == 1);
        discounted_ -= stale;
        (stale & board_.empty()).for_each([&](Cell point) {
            shapes_.note_ataris(board_, point);
            reweigh(point);
        });
        reweigh_around(cell);
    }

    void pass(Color color) {
        last_ = Cell::none();
        extra_.clear();
        lost_ko_[color] = board_.ko(color);
        board_.pass(color);
    }

private:
    [[nodiscard]] Cell draw(Color color, Random& random) const {
        const std::uint32_t total = extra_.total() + weights_.total(color);
        if (total == 0) [[unlikely]] {
            return Cell::none();
        }
        const std::uint32_t roll = random.below(total);
        if (roll < extra_.total()) return extra_.find(roll);
        return weights_.find(color, roll - extra_.total());
    }

    /// Whether to play a cell that was drawn. If not, it is left with the weight that it deserves.
    [[nodiscard]] bool accept(Color color, Cell cell, Random& random) {
        const bool is_ko = cell == board_.ko(color);
        const SelfAtari kind = classify_self_atari(board_, color, cell);
        if (kind == SelfAtari::None && !is_ko) [[likely]] {
            return true;
        }
        const std::uint32_t held = weight(color, cell);
        const std::uint32_t full = (*table_)[shapes_[cell]].weights[color];
        const std::uint32_t due = is_ko ? 0 : table_->self_atari_weight(kind, full);
        if (random.below(held) < due) return true;

        extra_.discount(cell, static_cast<float>(due) / static_cast<float>(held));
        weights_.set(cell, weights_[cell].with(color, due));
        discounted_ |= Bits::of(cell);
        return false;
    }

    void reweigh(Cell cell) { weights_.set(cell, (*table_)[shapes_[cell]].weights); }

    /// Reweighs a new stone's neighbours, and hands out their extra weight for answering it.
    void reweigh_around(Cell stone) {
        std::array<std::uint32_t, 8> answers{};
        unsigned eye_sides = 0;
        weights_.set_square(stone, [&](Cell cell, Point offset) {
            if (offset == Point{}) return WeightPair{};
            const int i = direction_of(offset);
            const PolicyTable::Entry& entry = (*table_)[shapes_[cell]];
            const std::uint8_t answer = entry.answers[opposite(i)];
            answers[i] = table_->answer_weight(answer);
            if (!is_diagonal(i)) eye_sides |= (answer & PolicyTable::kEyeBorder) << i;
            return entry.weights;
        });
        extra_.start(stone, answers);
        eye_sides_ = eye_sides;
    }

    /// The cells that lie diagonally from one of `cells`.
    [[nodiscard]] static Bits corners_of(const Bits& cells) {
        constexpr int kStride = Bits::kLayout.stride();
        const Bits beside = cells.template shifted<1>() | cells.template shifted<-1>();
        return beside.template shifted<kStride>() | beside.template shifted<-kStride>();
    }

    const PolicyTable* table_;
    Cell last_;
    ByColor<Cell> lost_ko_;  ///< Where each colour could not retake on its last turn.
    unsigned eye_sides_ = 0;
    Bits discounted_;
    ExtraWeights<Bits> extra_;
    ChainBoard<Bits> board_;
    ShapeMap<Bits> shapes_;
    WeightMap<Bits> weights_;
};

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
