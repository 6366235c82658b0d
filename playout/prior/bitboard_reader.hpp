#pragma once

#include <algorithm>
#include <array>

#include "engine/board/chain_board.hpp"
#include "engine/board/zobrist.hpp"
#include "playout/core/random.hpp"
#include "playout/core/set_up.hpp"
#include "playout/prior/board_reader.hpp"
#include "playout/tactics/ladder.hpp"
#include "playout/tactics/ladder_memory.hpp"
#include "playout/tactics/self_atari.hpp"

namespace hayago::playout {

/// Reads liberties, ladders and influence off the board, and leaves their meaning to the prior.
template <class Bits>
class BitboardReader final : public BoardReader {
public:
    explicit BitboardReader(Size size) : root_{ChainBoard<Bits>{size}}, now_{root_} {}

    void set_root(const Position& root) override {
        root_ = {set_up<Bits>(root), root.to_move, root.recent, root.hash};
        return_to_root();
    }
    void return_to_root() override { now_ = root_; }

    void play(Cell cell) override {
        now_.hash = hash_after(cell);
        now_.lost_ko[us()] = board().ko(us());
        now_.to_move = play_line(now_.board, us(), {&cell, 1});
        now_.recent.push(cell);
    }

    [[nodiscard]] std::uint64_t hash() const override { return now_.hash; }

    [[nodiscard]] std::uint64_t hash_after(Cell cell) const override {
        if (cell.is_none()) return now_.hash;
        std::uint64_t result = now_.hash ^ zobrist_key(us(), Bits::kLayout.point(cell));
        board().captures(us(), cell).for_each([&](Cell stone) {
            result ^= zobrist_key(them(), Bits::kLayout.point(stone));
        });
        return result;
    }

    [[nodiscard]] std::uint64_t situation() const override {
        const auto [last, second, third, fourth] = now_.recent.cells;
        std::uint64_t result = mixed(now_.hash, static_cast<int>(us()));
        for (const Cell cell : {last, second, third, fourth, board().ko(us()), now_.lost_ko[us()],
                                now_.lost_ko[them()]}) {
            result = mixed(result, cell.index());
        }
        return result;
    }

    [[nodiscard]] MoveOutline outline(Cell cell) const override {
        std::uint64_t stones = 0;
        std::uint64_t ataris = 0;
        const Point center = Bits::kLayout.point(cell);
        for (int row = -2; row <= 2; ++row) {
            for (int col = -2; col <= 2; ++col) {
                const Point point = center + Point{col, row};
                if (!board().size().contains(point)) continue;
                const Cell near = Bits::kLayout.cell(point);
                stones = 3 * stones + int{board().has_stone(us(), near)} +
                         2 * int{board().has_stone(them(), near)};
                ataris = 2 * ataris + int{board().in_atari().contains(near)};
            }
        }
        return {.is_quiet = !board().captures(us(), cell).any() &&
                            board().liberties_after(us(), cell).count() >= 3,
                .surroundings = mixed(stones, ataris, static_cast<int>(us()), cell.index(),
                                      now_.recent.cells[0].index())};
    }

    void read_board(BoardFacts& facts) override {
        facts.size = board().size();
        facts.to_move = us();
        facts.recent = now_.recent;
        facts.ko_fight = !board().ko(us()).is_none();
        facts.legal_moves.clear();
        board().legal_moves(us()).for_each([&](Cell cell) { facts.legal_moves.push_back(cell); });
        facts.stones.clear();
        for (const Color color : {Color::Black, Color::White}) {
            board().stones(color).for_each([&](Cell cell) {
                facts.stones.push_back({cell, color == us(), board().liberty_count(color, cell)});
            });
            Bits reached = board().stones(color);
            for (Bits& ring : within_[color]) {
                ring = reached |= reached.neighbors() & board().empty();
            }
        }
        find_vital_points();
    }

    [[nodiscard]] MoveTactics read(Cell cell) const override {
        MoveTactics move;
        move.our_distance = distance(us(), cell);
        move.their_distance = distance(them(), cell);
        move.vital_point = vital_points_.contains(cell);
        if (std::min(move.our_distance, move.their_distance) > 1) return move;

        move.liberties = board().liberties_after(us(), cell).count();
        move.size = (board().halo_after(us(), cell) & board().stones(us())).count() + 1;
        move.enemy_liberties = board().liberties_after(them(), cell).count();
        if (move.liberties == 1) move.self_atari = classify_self_atari(board(), us(), cell);
        if (move.liberties == 2) move.laddered = ladders_.dies_after_defense(board(), us(), cell);
        if (move.our_distance == 1) read_friends(cell, move);
        if (move.their_distance == 1) read_enemies(cell, move);
        return move;
    }

    [[nodiscard]] int vain_ladder_steps(Cell cell, const MoveTactics& move) const override {
        // Either may serve as a ko threat.
        if (move.captured > 0 || move.traps || !board().ko(us()).is_none()) return 0;
        if (move.rescued > 0) {
            return move.laddered && Ladder<Bits>::is_vain_to_run(board(), us(), cell) ? move.rescued
                                                                                      : 0;
        }
        // An atari beside a friend has more than one purpose, and a ladder has none such.
        if (move.weakest_enemy != 2 || (Bits::cross(cell) & board().stones(us())).any()) return 0;
        int ataris = 0;
        int steps = 0;
        for_each_chain(them(), Bits::cross(cell), [&](Cell stone) {
            if (board().liberty_count(them(), stone) != 2) return;
            const bool is_vain =
                ++ataris == 1 && Ladder<Bits>::is_vain_to_chase(board(), us(), stone, cell);
            steps = is_vain ? board().chain(them(), stone).count() - 1 : 0;
        });
        return steps;
    }

private:
    struct State {
        ChainBoard<Bits> board;
        Color to_move = Color::Black;
        RecentMoves recent{};
        std::uint64_t hash = 0;
        ByColor<Cell> lost_ko{};  ///< As LearnedPolicy has it.
    };

    [[nodiscard]] const ChainBoard<Bits>& board() const { return now_.board; }
    [[nodiscard]] Color us() const { return now_.to_move; }
    [[nodiscard]] Color them() const { return opponent(now_.to_move); }

    [[nodiscard]] int distance(Color color, Cell cell) const {
        int steps = BoardFacts::kFar;
        for (const Bits& ring : within_[color]) steps -= ring.contains(cell) ? 1 : 0;
        return steps;
    }

    /// Calls `visit` with one stone of each chain of `color` that has a stone in `points`.
    template <class Visit>
    void for_each_chain(Color color, const Bits& points, Visit visit) const {
        for (Bits rest = points & board().stones(color); rest.any();) {
            const Cell stone = rest.first();
            rest -= board().halo(color, stone);
            visit(stone);
        }
    }

    void find_vital_points() {
        vital_points_ = {};
        for (const Color owner : {Color::Black, Color::White}) {
            const Bits& empty = board().empty();
            const Bits open = within_[opponent(owner)].back() | (empty - within_[owner][1]);
            for (Bits rest = (empty - open) & empty.neighbors(); rest.any();) {
                const Bits space = Bits::of(rest.first()).flooded(empty);
                rest -= space;
                if (space.count() > kLargestNakade) continue;
                vital_points_ |= Bits::of(judge_eye_shape(space).vital_point);
            }
        }
    }

    void read_friends(Cell cell, MoveTactics& move) const {
        move.weakest_friend = ChainBoard<Bits>::kNoChain;
        for_each_chain(us(), Bits::cross(cell), [&](Cell stone) {
            const int liberties = board().liberty_count(us(), stone);
            ++move.friends;
            move.weakest_friend = std::min(move.weakest_friend, liberties);
            if (liberties == 1) move.rescued += board().chain(us(), stone).count();
            if (liberties != 2 || move.liberties < 3) return;
            board().liberties(us(), stone).for_each([&](Cell atari) {
                move.was_in_danger =
                    move.was_in_danger || ladders_.dies_after_atari(board(), them(), stone, atari);
            });
        });
    }

    void read_enemies(Cell cell, MoveTactics& move) const {
        move.weakest_enemy = ChainBoard<Bits>::kNoChain;
        Cell weakest;
        for_each_chain(them(), Bits::cross(cell), [&](Cell stone) {
            const int liberties = board().liberty_count(them(), stone);
            if (liberties < move.weakest_enemy) {
                move.weakest_enemy = liberties;
                weakest = stone;
            }
            if (liberties == 1) {
                move.captured += board().chain(them(), stone).count();
                for_each_chain(
                    us(), board().halo(them(), stone) & board().in_atari(),
                    [&](Cell ours) { move.rescued += board().chain(us(), ours).count(); });
            }
            if (liberties == 2 && !move.traps) {
                move.traps = ladders_.dies_after_atari(board(), us(), stone, cell);
            }
        });
        move.weakest_enemy_size = board().chain(them(), weakest).count();
        if (move.weakest_enemy > BoardFacts::kManyLiberties) return;
        move.weakest_enemy_rival = ChainBoard<Bits>::kNoChain;
        for_each_chain(us(), board().halo(them(), weakest), [&](Cell stone) {
            move.weakest_enemy_rival =
                std::min(move.weakest_enemy_rival, board().liberty_count(us(), stone));
        });
    }

    State root_;
    State now_;
    mutable LadderMemory<Bits> ladders_;  ///< It changes no answer.
    // These two belong to the last read_board.
    /// The points within 1, 2, ... steps of a stone.
    ByColor<std::array<Bits, BoardFacts::kFar - 1>> within_;
    Bits vital_points_;
};

}  // namespace hayago::playout
