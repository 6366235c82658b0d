#include "playout/ending/duel.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>

#include "engine/zobrist.hpp"

namespace hayago::playout {
namespace {

using Nodes = Duel::Nodes;

constexpr int kPositionsPerDuel = 30'000;
constexpr int kLongestFight = 80;

constexpr Nodes first_of(Nodes nodes) { return nodes & (~nodes + 1); }

/// A position in a duel, as the side to move sees it.
struct Turn {
    Role role;
    Duel::Side mover;
    Duel::Side other;
    Nodes ko = 0;

    [[nodiscard]] const Duel::Side& attacker() const {
        return role == Role::Attacker ? mover : other;
    }
    [[nodiscard]] const Duel::Side& defender() const {
        return role == Role::Defender ? mover : other;
    }
    [[nodiscard]] Turn after_pass() const {
        return {role == Role::Attacker ? Role::Defender : Role::Attacker, other, mover};
    }
    [[nodiscard]] std::uint64_t key() const {
        const std::uint64_t stones = scramble(scramble(mover.stones) + other.stones);
        return scramble(stones + ko) + static_cast<std::uint64_t>(role);
    }
};

class DuelReader {
public:
    DuelReader(const Duel& duel, int budget) : duel_{duel}, budget_{budget} {}

    [[nodiscard]] int budget() const { return budget_; }

    /// A position counts as safe while it is being read, which is how cycles end. Other positions
    /// may be called safe on that word, so if it proves false they are all read again.
    [[nodiscard]] Fate read(const Turn& start) {
        for (;;) {
            has_misled_ = false;
            if (is_captured(start, 0)) return Fate::Captured;
            if (budget_ <= 0) return Fate::Unknown;
            if (!has_misled_) return Fate::Safe;
            std::erase_if(known_, [](const auto& entry) { return !entry.second.is_captured; });
        }
    }

private:
    struct Finding {
        bool is_captured = false;
        bool was_consulted = false;
    };

    [[nodiscard]] Nodes around(Nodes nodes) const {
        Nodes found = 0;
        for (; nodes != 0; nodes &= nodes - 1) found |= duel_.neighbors[std::countr_zero(nodes)];
        return found;
    }

    [[nodiscard]] Nodes chain_of(Nodes stone, Nodes stones) const {
        Nodes chain = 0;
        for (Nodes fresh = stone; fresh != 0; fresh = around(fresh) & stones & ~chain)
            chain |= fresh;
        return chain;
    }

    [[nodiscard]] Nodes empty_in(const Turn& turn) const {
        return duel_.all & ~(turn.mover.stones | turn.other.stones);
    }

    [[nodiscard]] bool can_breathe(Nodes chain, const Duel::Side& side, Nodes empty) const {
        return (chain & side.outlets) != 0 || (around(chain) & empty) != 0;
    }

    /// Nothing if the move is a suicide.
    [[nodiscard]] std::optional<Turn> after(const Turn& turn, Nodes move) const {
        Turn next = turn.after_pass();
        Duel::Side& player = next.other;
        Duel::Side& victim = next.mover;
        player.stones |= move;

        Nodes captured = 0;
        for (Nodes touched = around(move) & victim.stones; touched != 0;) {
            const Nodes chain = chain_of(first_of(touched), victim.stones);
            if (!can_breathe(chain, victim, empty_in(next))) captured |= chain;
            touched &= ~chain;
        }
        victim.stones &= ~captured;

        const Nodes chain = chain_of(move, player.stones);
        if (!can_breathe(chain, player, empty_in(next))) return std::nullopt;
        const bool is_ko = chain == move && std::has_single_bit(captured) &&
                           (around(move) & empty_in(next)) == captured;
        if (is_ko && (move & player.outlets) == 0) next.ko = captured;
        return next;
    }

    [[nodiscard]] bool has_two_eyes(Nodes chain, const Turn& turn) const {
        int eyes = 0;
        Nodes liberties = around(chain) & empty_in(turn) & ~turn.attacker().outlets;
        for (; liberties != 0; liberties &= liberties - 1) {
            if ((around(first_of(liberties)) & ~chain) == 0) ++eyes;
        }
        return eyes >= 2;
    }

    /// Whether taking a few stones has cost the attacker a large chain, as it does when they leave
    /// a dead shape behind. The defender is to move.
    [[nodiscard]] bool is_avenged(const Turn& turn) {
        Duel revenge = duel_;
        std::swap(revenge.attacker, revenge.defender);
        for (Nodes left = duel_.large & turn.other.stones; left != 0; left &= left - 1) {
            revenge.target = first_of(left);
            DuelReader reader{revenge, budget_};
            const Fate fate = reader.read({Role::Attacker, turn.mover, turn.other, turn.ko});
            budget_ = reader.budget();
            if (fate != Fate::Safe) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_captured(const Turn& turn, int depth) {
        const Nodes defenders = turn.defender().stones;
        if ((duel_.large & duel_.defender.stones & ~defenders) != 0) return true;
        if ((duel_.large & empty_in(turn)) != 0) return false;
        const bool is_taken = (duel_.target & defenders) == 0;
        const Nodes chain = is_taken ? 0 : chain_of(duel_.target, defenders);
        if ((chain & turn.defender().outlets) != 0 || has_two_eyes(chain, turn)) return false;
        if (budget_ <= 0 || depth >= kLongestFight) return false;

        const auto [entry, is_new] = known_.try_emplace(turn.key());
        Finding& finding = entry->second;  // Unlike the iterator, this survives insertions.
        if (!is_new) {
            finding.was_consulted = true;
            return finding.is_captured;
        }
        --budget_;
        const bool attacks = turn.role == Role::Attacker;
        finding.is_captured =
            is_taken ? !is_avenged(turn) : has_winning_move(turn, around(chain), depth) == attacks;
        if (finding.is_captured && finding.was_consulted) has_misled_ = true;
        return finding.is_captured;
    }

    [[nodiscard]] bool has_winning_move(const Turn& turn, Nodes beside_target, int depth) {
        const bool attacks = turn.role == Role::Attacker;
        const auto wins = [&](const Turn& next) { return is_captured(next, depth + 1) == attacks; };
        const Nodes moves = empty_in(turn) & ~turn.ko;
        const bool in_atari = std::has_single_bit(beside_target & empty_in(turn));

        // The attacker gains nothing by waiting, unless it is for a ko.
        if ((attacks ? turn.ko != 0 : !in_atari) && wins(turn.after_pass())) return true;
        for (Nodes batch : {moves & beside_target, moves & ~beside_target}) {
            for (; batch != 0; batch &= batch - 1) {
                const std::optional<Turn> next = after(turn, first_of(batch));
                if (next && wins(*next)) return true;
            }
        }
        return !attacks && in_atari && wins(turn.after_pass());
    }

    const Duel& duel_;
    int budget_;
    std::unordered_map<std::uint64_t, Finding> known_;
    bool has_misled_ = false;
};

}  // namespace

Fate read_out(const Duel& duel, Role first, int& budget) {
    const int allowance = std::min(budget, kPositionsPerDuel);
    DuelReader reader{duel, allowance};
    const Turn attack{Role::Attacker, duel.attacker, duel.defender};
    const Fate fate = reader.read(first == Role::Attacker ? attack : attack.after_pass());
    budget -= allowance - reader.budget();
    return fate;
}

}  // namespace hayago::playout
