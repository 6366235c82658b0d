#include "playout/tactics/tsumego.hpp"

#include <bit>

namespace hayago::playout {

Tsumego::Turn Tsumego::start(Role first) const {
    const Turn attack{Role::Attacker, attacker, defender};
    return first == Role::Attacker ? attack : attack.after_pass();
}

Tsumego::Nodes Tsumego::around(Nodes nodes) const {
    Nodes found = 0;
    for (; nodes != 0; nodes &= nodes - 1) found |= neighbors[std::countr_zero(nodes)];
    return found;
}

Tsumego::Nodes Tsumego::chain_of(Nodes seeds, Nodes stones) const {
    Nodes chain = 0;
    for (Nodes fresh = seeds; fresh != 0; fresh = around(fresh) & stones & ~chain) chain |= fresh;
    return chain;
}

Tsumego::Nodes Tsumego::sealed(Nodes seed, Nodes members, Nodes leaks, Nodes open) const {
    Nodes found = 0;
    for (Nodes fresh = seed; fresh != 0;) {
        const Nodes beside = around(fresh);
        if (((fresh & leaks) | (beside & open)) != 0) return 0;
        found |= fresh;
        fresh = beside & members & ~found;
    }
    return found;
}

std::optional<Tsumego::Turn> Tsumego::after(const Turn& turn, Nodes move) const {
    Turn next = turn.after_pass();
    Side& player = next.other;
    Side& victim = next.mover;
    player.stones |= move;
    const auto if_breathless = [&](Nodes stone, const Side& side) {
        return sealed(stone, side.stones, side.outlets, empty_in(next));
    };

    Nodes captured = 0;
    for (Nodes touched = around(move) & victim.stones; touched != 0;) {
        captured |= if_breathless(first_of(touched), victim);
        touched &= ~(captured | first_of(touched));
    }
    victim.stones &= ~captured;

    if (if_breathless(move, player) != 0) return std::nullopt;
    const bool is_ko = std::has_single_bit(captured) && (move & player.outlets) == 0 &&
                       (around(move) & ~victim.stones) == captured;
    if (is_ko) next.ko = captured;
    return next;
}

bool Tsumego::has_two_eyes(Nodes chain, const Turn& turn) const {
    const Nodes beside = around(chain);
    const Nodes flaws = turn.attacker().outlets | ~(beside | turn.attacker().stones);
    int eyes = 0;
    for (Nodes liberties = beside & empty_in(turn) & ~flaws; liberties != 0;) {
        if (eyes == 0 && std::has_single_bit(liberties)) break;
        const Nodes eye = sealed(first_of(liberties), ~chain, flaws, 0);
        if (eye != 0 && ++eyes == 2) return true;
        liberties &= ~(eye | first_of(liberties));
    }
    return false;
}

void TsumegoBuilder::add_chain(const Chain& chain, bool is_large) {
    const Tsumego::Nodes whole = is_large ? new_node() : 0;
    tsumego_.large |= whole;
    for (const Point stone : chain.stones) {
        nodes_[stone] = is_large ? whole : new_node();
        side(chain.color).stones |= nodes_[stone];
    }
}

std::optional<Tsumego> TsumegoBuilder::build(Point target, const IsOutlet& is_outlet) {
    if (node_count_ > Tsumego::kMaxNodes) return std::nullopt;
    for (const Point point : nodes_.size().points()) {
        const Tsumego::Nodes node = nodes_[point];
        if (node == 0) continue;
        for (const Point neighbor : nodes_.size().neighbors(point)) {
            tsumego_.neighbors.at(std::countr_zero(node)) |= nodes_[neighbor] & ~node;
            for (const Color color : {Color::Black, Color::White}) {
                if (nodes_[neighbor] == 0 && is_outlet(color, neighbor)) {
                    side(color).outlets |= node;
                }
            }
        }
    }
    tsumego_.target = nodes_[target];
    return tsumego_;
}

Tsumego::Nodes TsumegoBuilder::new_node() {
    const Tsumego::Nodes node = Tsumego::Nodes{1} << (node_count_++ % Tsumego::kMaxNodes);
    tsumego_.all |= node;
    return node;
}

}  // namespace hayago::playout
