#include "playout/ending/duel.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>

#include "engine/zobrist.hpp"

namespace hayago::playout {
namespace {

using Nodes = Duel::Nodes;

constexpr int kPositionsPerDuel = 40'000;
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

/// The rules of Go, on a duel's graph.
class DuelRules {
public:
    explicit DuelRules(const Duel& duel) : duel_{duel} {}

    [[nodiscard]] Nodes around(Nodes nodes) const {
        Nodes found = 0;
        for (; nodes != 0; nodes &= nodes - 1) found |= duel_.neighbors[std::countr_zero(nodes)];
        return found;
    }

    [[nodiscard]] Nodes chain_of(Nodes stone, Nodes stones) const {
        Nodes chain = 0;
        for (Nodes fresh = stone; fresh != 0; fresh = around(fresh) & stones & ~chain) {
            chain |= fresh;
        }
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

    /// Benson's test for one chain: two enclosures that cannot be filled without touching it.
    [[nodiscard]] bool has_two_eyes(Nodes chain, const Turn& turn) const {
        const Nodes beside = around(chain);
        const Nodes flaws = turn.attacker().outlets | ~(beside | turn.attacker().stones);
        int eyes = 0;
        for (Nodes liberties = beside & empty_in(turn) & ~flaws; liberties != 0;) {
            const Nodes enclosure = chain_of(first_of(liberties), ~chain);
            if ((enclosure & flaws) == 0) ++eyes;
            liberties &= ~enclosure;
        }
        return eyes >= 2;
    }

private:
    const Duel& duel_;
};

class DuelReader {
public:
    DuelReader(const Duel& duel, int& budget) : duel_{duel}, budget_{budget} {}

    /// A position counts as safe while it is being read, which is how cycles end. Other positions
    /// may be called safe on that word, so if it proves false they are all read again.
    [[nodiscard]] Fate read(const Turn& start) {
        for (;;) {
            const bool captured = is_captured(start, 0);
            const bool is_sound = !std::exchange(has_misled_, false);
            if (!is_sound) {
                std::erase_if(known_, [](const auto& entry) { return !entry.second.is_captured; });
            }
            if (captured) return Fate::Captured;
            if (budget_ <= 0) return Fate::Unknown;
            if (is_sound) return Fate::Safe;
        }
    }

private:
    struct Finding {
        bool is_captured = false;
        bool was_consulted = false;
    };

    [[nodiscard]] bool is_target_taken(const Turn& turn) const {
        return (duel_.target & turn.defender().stones) == 0;
    }

    /// What can be seen without reading.
    [[nodiscard]] Fate at_a_glance(const Turn& turn) const {
        const Nodes defenders = turn.defender().stones;
        if ((duel_.large & duel_.defender.stones & ~defenders) != 0) return Fate::Captured;
        if ((duel_.large & rules_.empty_in(turn)) != 0) return Fate::Safe;
        if (is_target_taken(turn)) return duel_.exposed == 0 ? Fate::Captured : Fate::Unknown;
        const Nodes chain = rules_.chain_of(duel_.target, defenders);
        const bool lives =
            (chain & turn.defender().outlets) != 0 || rules_.has_two_eyes(chain, turn);
        return lives ? Fate::Safe : Fate::Unknown;
    }

    [[nodiscard]] bool is_captured(const Turn& turn, int depth) {
        if (const Fate fate = at_a_glance(turn); fate != Fate::Unknown) {
            return fate == Fate::Captured;
        }
        if (budget_ <= 0 || depth >= kLongestFight) return false;

        const auto [entry, is_new] = known_.try_emplace(turn.key());
        Finding& finding = entry->second;  // Unlike the iterator, this survives insertions.
        if (!is_new) {
            finding.was_consulted = true;
            return finding.is_captured;
        }
        --budget_;
        finding.is_captured = is_target_taken(turn)
                                  ? !is_avenged(turn)
                                  : has_winning_move(turn, depth) == (turn.role == Role::Attacker);
        if (finding.is_captured && finding.was_consulted) has_misled_ = true;
        return finding.is_captured;
    }

    [[nodiscard]] bool has_winning_move(const Turn& turn, int depth) {
        const bool attacks = turn.role == Role::Attacker;
        const Nodes moves = rules_.empty_in(turn) & ~turn.ko;
        const Nodes beside = rules_.around(rules_.chain_of(duel_.target, turn.defender().stones));
        const auto any_move = [&](Nodes among, const auto& test) {
            for (; among != 0; among &= among - 1) {
                const std::optional<Turn> next = rules_.after(turn, first_of(among));
                if (next && test(*next)) return true;
            }
            return false;
        };
        const auto wins_at_once = [&](const Turn& next) {
            return at_a_glance(next) == (attacks ? Fate::Captured : Fate::Safe);
        };
        const auto wins = [&](const Turn& next) { return is_captured(next, depth + 1) == attacks; };

        // The attacker gains nothing by waiting, unless it is for a ko.
        const bool may_pass = !attacks || turn.ko != 0;
        return any_move(moves, wins_at_once) || any_move(moves & beside, wins) ||
               any_move(moves & ~beside, wins) || (may_pass && wins(turn.after_pass()));
    }

    /// Whether taking a few stones costs the attacker a large chain, as it does when they leave a
    /// dead shape behind. The defender is to move.
    [[nodiscard]] bool is_avenged(const Turn& turn) {
        if (!avenger_) {
            Duel revenge = duel_;
            std::swap(revenge.attacker, revenge.defender);
            revenge.target = duel_.exposed;
            avenger_ = std::make_unique<DuelReader>(revenge, budget_);
        }
        return avenger_->read({Role::Attacker, turn.mover, turn.other, turn.ko}) != Fate::Safe;
    }

    Duel duel_;
    DuelRules rules_{duel_};
    int& budget_;
    std::unordered_map<std::uint64_t, Finding> known_;
    bool has_misled_ = false;
    std::unique_ptr<DuelReader> avenger_;
};

}  // namespace

Fate read_out(const Duel& duel, Role first, int& budget) {
    int allowance = std::min(budget, kPositionsPerDuel);
    budget -= allowance;
    const Turn attack{Role::Attacker, duel.attacker, duel.defender};
    const Fate fate =
        DuelReader{duel, allowance}.read(first == Role::Attacker ? attack : attack.after_pass());
    budget += allowance;
    return fate;
}

}  // namespace hayago::playout
