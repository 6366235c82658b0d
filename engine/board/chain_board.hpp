#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "engine/board/bitboard.hpp"
#include "engine/board/cell.hpp"

namespace hayago {

/// The board itself: stones, chains, liberties and simple ko, over any Bitboard type.
///
/// A chain is its *halo*, its stones and their neighbours. Its liberties are `halo & empty` and
/// its stones `halo & colour`, so a merge is an OR and a capture leaves other halos as they are.
/// Between moves every liberty count and the atari mask are exact; `play` touches only the chains
/// beside the new stone and beside its captures, and `matches_recount` checks that from
/// scratch. It is copied, never undone, and takes every move on trust.
template <class Bits>
class ChainBoard {
public:
    static constexpr Layout kLayout = Bits::kLayout;
    static constexpr std::array<int, 4> kSides = kLayout.sides();
    /// What `liberty_count` says of a point where the colour has no stone.
    static constexpr int kNoChain = 1000;

    /// To set up a position in which every chain has a liberty, play its stones in any order.
    explicit ChainBoard(Size size) : empty_{Bits::covering(size)}, size_{size} {
        for (Army& army : armies_.values) army.liberties[0] = kNoChain;
    }

    ChainBoard(const ChainBoard&) = default;
    /// On a large board most halos are out of use, and this copies only the others.
    ChainBoard& operator=(const ChainBoard& other) {  // NOLINT(bugprone-unhandled-self-assignment)
        empty_ = other.empty_;
        stones_ = other.stones_;
        atari_ = other.atari_;
        ko_ = other.ko_;
        size_ = other.size_;
        for (const Color color : {Color::Black, Color::White}) {
            Army& army = armies_[color];
            const Army& source = other.armies_[color];
            if constexpr (Bits::kSide < 19) {
                army = source;
            } else {
                army.labels = source.labels;
                army.liberties = source.liberties;
                stones_[color].for_each([&](Cell stone) {
                    army.halos[number_after(stone)] = source.halos[number_after(stone)];
                });
            }
        }
        return *this;
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const Bits& empty() const { return empty_; }
    [[nodiscard]] const Bits& stones(Color color) const { return stones_[color]; }
    /// The stones, of both colours, whose chain has one liberty.
    [[nodiscard]] const Bits& in_atari() const { return atari_; }
    /// Where `color` may not retake a ko now, or none.
    [[nodiscard]] Cell ko(Color color) const { return ko_[color]; }
    void set_ko(Color color, Cell cell) { ko_[color] = cell; }

    // These ask about the chain of `color` at `cell`, which may be one step off the board.
    // Where there is no such chain, the sets are empty.
    [[nodiscard]] bool has_stone(Color color, Cell cell) const { return id(color, cell) != 0; }
    [[nodiscard]] bool same_chain(Color color, Cell cell, Cell other) const {
        return id(color, cell) == id(color, other);
    }
    [[nodiscard]] const Bits& halo(Color color, Cell cell) const {
        return armies_[color].halos[id(color, cell)];
    }
    [[nodiscard]] Bits chain(Color color, Cell cell) const {
        return halo(color, cell) & stones_[color];
    }
    [[nodiscard]] Bits liberties(Color color, Cell cell) const {
        return halo(color, cell) & empty_;
    }
    [[nodiscard]] int liberty_count(Color color, Cell cell) const {
        return armies_[color].liberties[id(color, cell)];
    }

    /// The halo of the chain that a stone on the empty `cell` would belong to.
    [[nodiscard]] Bits halo_after(Color color, Cell cell) const {
        Bits merged = Bits::cross(cell);
        for (const int side : kSides) merged |= halo(color, cell + side);
        return merged;
    }
    /// The stones that `color` would take by playing on the empty `cell`.
    [[nodiscard]] Bits captures(Color color, Cell cell) const {
        const Color enemy = opponent(color);
        return halo_after(enemy, cell) & stones_[enemy] & atari_;
    }
    /// The liberties that a stone on the empty `cell` would have, after its captures.
    [[nodiscard]] Bits liberties_after(Color color, Cell cell) const {
        return (halo_after(color, cell) & (empty_ | captures(color, cell))) - Bits::of(cell);
    }
    [[nodiscard]] bool is_suicide(Color color, Cell cell) const {
        return !liberties_after(color, cell).any();
    }
    /// Every point where `color` may play: all that are empty, but for suicide and simple ko.
    [[nodiscard]] Bits legal_moves(Color color) const {
        // A stone lives beside an empty point, a friend not in atari or an enemy in atari.
        const Bits breathing = (empty_ | (stones_[color] ^ atari_)).neighbors();
        return (empty_ & breathing) - Bits::of(ko_[color]);
    }

    /// Plays on the empty `cell`, and returns the halos of the enemy chains that it takes or puts
    /// in atari. If it takes any, it calls `on_capture` with the stones taken and the halos of the
    /// chains that they leave liberties to. After a suicide the caller must `remove_chain`.
    template <class OnCapture>
    Bits play(Color color, Cell cell, OnCapture&& on_capture) {
        const Color enemy = opponent(color);
        const Bits stone = Bits::of(cell);
        const Bits doomed = stones_[enemy] & atari_;
        empty_ -= stone;
        stones_[color] |= stone;
        ko_ = {};
        const Bits endangered = take_liberty(enemy, cell);
        join(color, cell);
        if (!(Bits::cross(cell) & doomed).any()) return endangered;

        const Bits captured = endangered & doomed;
        const bool is_one_stone = captured.count() == 1;
        on_capture(captured, is_one_stone ? take_stone(color, cell, captured.first())
                                          : remove(enemy, captured));
        return endangered;
    }
    /// The same, returning the stones taken.
    Bits play(Color color, Cell cell) {
        Bits captured;
        play(color, cell, [&](const Bits& stones, const Bits& /*relieved*/) { captured = stones; });
        return captured;
    }

    void pass(Color /*color*/) { ko_ = {}; }

    /// Takes a chain off the board and returns its stones.
    Bits remove_chain(Color color, Cell cell) {
        const Bits removed = chain(color, cell);
        remove(color, removed);
        return removed;
    }

    /// Whether chains, liberties and ataris are what the stones alone say. Slow: for assertions.
    [[nodiscard, gnu::noinline]] bool matches_recount() const {
        const Bits all = Bits::covering(size_);
        bool agrees = (empty_ ^ stones_[Color::Black] ^ stones_[Color::White]) == all &&
                      !(empty_ & (stones_[Color::Black] | stones_[Color::White])).any();
        Bits in_atari;
        for (const Color color : {Color::Black, Color::White}) {
            (all - stones_[color]).for_each([&](Cell cell) { agrees &= !has_stone(color, cell); });
            for (Bits rest = stones_[color]; rest.any();) {
                const Cell stone = rest.first();
                const Bits members = Bits::of(stone).flooded(stones_[color]);
                const int count = (members.neighbors() & empty_).count();
                agrees &= count > 0 && count == liberty_count(color, stone) &&
                          !((halo(color, stone) ^ (members | members.neighbors())) & all).any();
                members.for_each([&](Cell cell) { agrees &= same_chain(color, stone, cell); });
                in_atari |= members.only_if(count == 1);
                rest -= members;
            }
        }
        return agrees && in_atari == atari_;
    }

private:
    static constexpr int kIds = kLayout.cells() / 2 + 1;
    // An enum, because a store through a plain byte would make the compiler reload everything.
    enum class Label : std::conditional_t<(kIds <= 256), std::uint8_t, std::uint16_t> {};

    /// One colour's chains. Chain 0 has an empty halo and stands wherever the colour has no stone,
    /// so that a move can treat its four neighbours alike, without a branch.
    struct Army {
        std::array<Bits, kIds> halos{};
        CellMap<Label, Bits::kSide> labels;
        std::array<int, kIds> liberties{};
    };

    /// A chain is numbered after one of its stones. Only a chain with a stone on the other cell of
    /// that pair could hold the same number, and it would touch this one.
    [[nodiscard]] static std::size_t number_after(Cell stone) {
        return static_cast<std::size_t>(stone.offset()) / 2 + 1;
    }

    [[nodiscard]] std::size_t id(Color color, Cell cell) const {
        return static_cast<std::size_t>(armies_[color].labels[cell]);
    }

    void recount(Color color, std::size_t chain_id, const Bits& chain_halo) {
        const int count = (chain_halo & empty_).count();
        armies_[color].liberties[chain_id] = count;
        const Bits members = chain_halo & stones_[color];
        atari_ = (atari_ - members) | members.only_if(count == 1);
    }

    /// Makes one chain of a new stone and the friends that it touches.
    void join(Color color, Cell cell) {
        Army& army = armies_[color];
        const Bits merged = halo_after(color, cell);
        // It keeps the number of one friend, so only a stone that connects has others to relabel.
        std::size_t kept = 0;
        for (const int side : kSides) kept = std::max(kept, id(color, cell + side));
        const std::size_t number = kept | (number_after(cell) & -std::size_t{kept == 0});
        const Bits others = (merged & stones_[color]) - army.halos[kept] - Bits::of(cell);
        army.halos[number] = merged;
        army.labels[cell] = static_cast<Label>(number);
        recount(color, number, merged);
        if (others.any()) others.paint(army.labels, static_cast<Label>(number));
    }

    /// Adds `change` to the count of each chain of `color` around `cell`, and calls
    /// `visit(chain_id, count)` for each side.
    template <class Visit>
    void add_liberties(Color color, Cell cell, int change, Visit visit) {
        Army& army = armies_[color];
        // All are read before any is written, so a chain touched twice changes once.
        std::array<std::size_t, 4> touched{};
        std::array<int, 4> counts{};
        for (int i = 0; i < 4; ++i) {
            touched[i] = id(color, cell + kSides[i]);
            counts[i] = army.liberties[touched[i]] + change;
        }
        for (int i = 0; i < 4; ++i) {
            army.liberties[touched[i]] = counts[i];
            visit(touched[i], counts[i]);
        }
        army.liberties[0] = kNoChain;
    }

    /// Charges the chains of `color` around `cell` for losing it. Returns the halos of those that
    /// have one liberty left, or none.
    Bits take_liberty(Color color, Cell cell) {
        Bits endangered;
        add_liberties(color, cell, -1, [&](std::size_t chain_id, unsigned left) {
            endangered |= armies_[color].halos[chain_id & -std::size_t{left < 2}];
        });
        atari_ |= endangered & stones_[color];
        return endangered;
    }

    /// The commonest capture, by a new stone of `color` on `cell`. Returns what `remove` would.
    Bits take_stone(Color color, Cell cell, Cell prisoner) {
        const Color enemy = opponent(color);
        // It is a ko if the new stone stands alone, and had no liberty of its own.
        const bool is_ko = (Bits::cross(cell) & (empty_ | stones_[color])).count() == 1;
        ko_[enemy] = Cell{prisoner.offset() | -std::ptrdiff_t{!is_ko}};
        const Bits breathless = halo(color, cell).only_if(liberty_count(color, cell) == 0);

        armies_[enemy].labels[prisoner] = Label{};
        stones_[enemy] -= Bits::of(prisoner);
        empty_ |= Bits::of(prisoner);
        Bits relieved;
        add_liberties(color, prisoner, 1, [&](std::size_t chain_id, int /*count*/) {
            relieved |= armies_[color].halos[chain_id];
        });
        atari_ = ((atari_ - (relieved & stones_[color])) | (breathless & stones_[color])) - empty_;
        return relieved;
    }

    /// Takes whole chains of `color` off the board, and gives their neighbours the liberties.
    /// Returns the halos of those neighbours.
    Bits remove(Color color, const Bits& removed) {
        removed.paint(armies_[color].labels, Label{});
        stones_[color] -= removed;
        atari_ -= removed;
        empty_ |= removed;

        const Color captor = opponent(color);
        Bits relieved;
        for (Bits rest = removed.neighbors() & stones_[captor]; rest.any();) {
            const Cell stone = rest.first();
            rest -= halo(captor, stone);
            relieved |= halo(captor, stone);
            recount(captor, id(captor, stone), halo(captor, stone));
        }
        return relieved;
    }

    Bits empty_;
    ByColor<Bits> stones_;
    Bits atari_;
    ByColor<Cell> ko_;
    Size size_;
    ByColor<Army> armies_;
};

}  // namespace hayago
