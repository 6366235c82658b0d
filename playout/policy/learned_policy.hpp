#pragma once

#include <array>
#include <cstdint>

#include "engine/chain_board.hpp"
#include "playout/kernel/set_up.hpp"
#include "playout/policy/extra_tickets.hpp"
#include "playout/policy/policy_table.hpp"
#include "playout/policy/replies.hpp"
#include "playout/policy/shape_map.hpp"
#include "playout/policy/weight_map.hpp"
#include "playout/random.hpp"
#include "playout/tactics/self_atari.hpp"

namespace hayago::playout {

/// Playouts that draw each move in proportion to learned weights.
///
/// Every point has the weight of its 3x3 shape, kept up to date move by move. Answers to the last
/// move get extra tickets on top. A self-atari is dear to recognise, so it is caught after the
/// draw, and kept only with the probability that its kind has.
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
        suggest_replies(color, [&](Cell cell, Tactic tactic) {
            extra_.add_reply(cell, table_->reply_weight(tactic, weight(color, cell)));
        });

        Bits banned;
        Cell cell;
        for (int redraws = 0;;) {
            cell = draw(color, random);
            const Verdict verdict = cell.is_none() ? Verdict::Play : judge(color, cell, random);
            if (verdict == Verdict::Ban) {
                banned |= Bits::of(cell);
                extra_.withdraw(cell);
                weights_.set(cell, {});
            } else if (verdict == Verdict::Play || ++redraws > kPatience) {
                break;
            }
        }
        if (banned.any()) banned.for_each([&](Cell point) { reweigh(point); });
        return cell;
    }

    [[gnu::noinline, gnu::flatten]] void play(Color color, Cell cell) {
        last_ = cell;
        lost_ko_[color] = board_.ko(color);
        const Bits was_in_atari = board_.in_atari();
        Bits freed;
        shapes_.add_stone(color, cell);
        board_.play(color, cell, [&](const Bits& captured) {
            freed = captured;
            captured.for_each([&](Cell stone) { shapes_.remove_stone(opponent(color), stone); });
        });

        const Bits stale =
            ((was_in_atari ^ board_.in_atari()).neighbors() & board_.empty()) | freed;
        if (stale.any()) {
            stale.for_each([&](Cell point) {
                shapes_.note_ataris(board_, point);
                reweigh(point);
            });
            if (freed.any()) reweigh_diagonals(freed);
        }
        reweigh_around(cell);
    }

    void pass(Color color) {
        last_ = Cell::none();
        extra_.clear();
        lost_ko_[color] = board_.ko(color);
        board_.pass();
    }

private:
    /// After this many redraws little else can be left, and a doubtful self-atari is played.
    static constexpr int kPatience = 8;

    enum class Verdict : std::uint8_t { Play, Redraw, Ban };

    [[nodiscard]] Cell draw(Color color, Random& random) const {
        const std::uint32_t total = extra_.total() + weights_.total(color);
        if (total == 0) [[unlikely]] {
            return Cell::none();
        }
        const std::uint32_t ticket = random.below(total);
        if (ticket < extra_.total()) return extra_.find(ticket);
        return weights_.find(color, ticket - extra_.total());
    }

    [[nodiscard]] Verdict judge(Color color, Cell cell, Random& random) const {
        if (cell == board_.ko(color)) return Verdict::Ban;
        const SelfAtari kind = classify_self_atari(board_, color, cell);
        if (kind == SelfAtari::None) return Verdict::Play;
        if (kind == SelfAtari::Ruinous) return Verdict::Ban;
        return random.fraction() < table_->acceptance(kind) ? Verdict::Play : Verdict::Redraw;
    }

    void reweigh(Cell cell) { weights_.set(cell, (*table_)[shapes_[cell]].weights); }

    /// Reweighs a new stone's neighbours, and hands out their tickets for answering it.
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

    /// Captured stones had no empty sides, but may have had empty diagonals.
    void reweigh_diagonals(const Bits& freed) {
        constexpr int kStride = Bits::kLayout.stride();
        const Bits beside = freed.template shifted<1>() | freed.template shifted<-1>();
        const Bits diagonals =
            beside.template shifted<kStride>() | beside.template shifted<-kStride>();
        ((diagonals & board_.empty()) - freed).for_each([&](Cell point) { reweigh(point); });
    }

    const PolicyTable* table_;
    Cell last_;
    ByColor<Cell> lost_ko_;  ///< Where each colour could not retake on its last turn.
    unsigned eye_sides_ = 0;
    ExtraTickets<Bits> extra_;
    ChainBoard<Bits> board_;
    ShapeMap<Bits> shapes_;
    WeightMap<Bits> weights_;
};

}  // namespace hayago::playout
