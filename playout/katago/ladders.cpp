#include "playout/katago/ladders.hpp"

#include <algorithm>
#include <utility>

namespace hayago::playout::katago {
namespace {

/// A ladder that takes more moves to read than this fails.
constexpr int kMostMoves = 25'000;
/// One that goes deeper is going round in circles, and works.
constexpr int kDeepest = 300;

/// The chase of one chain, which grows as it runs.
class Chase {
public:
    Chase(Color prey, Size size)
        : prey_{prey}, hunter_{opponent(prey)}, deepest_{std::min(size.area() * 3 / 2, kDeepest)} {}

    /// With the prey to move.
    bool is_caught(Stones stones, const Points& chain) {
        stones.ko = Cell::none();
        moves_ = 0;
        return cannot_escape(stones, chain, 0) && moves_ < kMostMoves;
    }

private:
    bool cannot_escape(const Stones& stones, const Points& chain, int depth) {
        if (depth >= deepest_) return true;
        const Points liberty = stones.liberties(chain);
        if (!stones.ko.is_none() || liberty.count() > 1) return false;
        const auto fails = [&](Cell move) {
            Stones next = stones;
            ++moves_;
            return !next.play(prey_, move) ||
                   can_catch(next, chain.flooded(next.of[prey_]), depth + 1);
        };
        const Cell extension = liberty.first();
        if (room_at(stones, extension) >= 3) return false;
        for (Points rest = captures_beside(stones, chain) - liberty; rest.any();) {
            const Cell capture = rest.first();
            if (!fails(capture)) return false;
            rest -= Points::of(capture);
        }
        return fails(extension);
    }

    bool can_catch(const Stones& stones, const Points& chain, int depth) {
        const Points liberties = stones.liberties(chain);
        const int count = liberties.count();
        if (depth >= deepest_ || count < 2) return true;
        if (count > 2 || moves_ >= kMostMoves) return false;

        Cell open = liberties.first();
        Cell tight = (liberties - Points::of(open)).first();
        if (room_at(stones, tight) > room_at(stones, open)) std::swap(open, tight);
        if (is_hopeless_ko(stones, open) && is_hopeless_ko(stones, tight) &&
            !captures_beside(stones, chain).any()) {
            return true;
        }
        const auto works = [&](Cell atari) {
            Stones next = stones;
            ++moves_;
            return atari != stones.ko && next.play(hunter_, atari) &&
                   cannot_escape(next, chain, depth + 1);
        };
        return works(open) || works(tight);
    }

    static int room_at(const Stones& stones, Cell cell) {
        return (Points::cross(cell) & stones.empty).count() - 1;
    }

    /// Where the prey can take one of the chain's hunters.
    [[nodiscard]] Points captures_beside(const Stones& stones, const Points& chain) const {
        // Most of them are joined to a stone with two liberties of its own.
        Points once;
        Points twice;
        for (const Points& side : {stones.empty.shifted<1>(), stones.empty.shifted<-1>(),
                                   stones.empty.shifted<kLayout.stride()>(),
                                   stones.empty.shifted<-kLayout.stride()>()}) {
            twice |= once & side;
            once |= side;
        }
        const Points& hunters = stones.of[hunter_];
        twice &= hunters;
        Points captures;
        Points seen;
        for (Points rest = (chain.neighbors() & hunters) - twice - twice.neighbors(); rest.any();
             rest -= seen) {
            if (!stones.has_liberties(hunter_, rest.first(), 2, seen)) {
                captures |= stones.liberties(seen);
            }
        }
        return captures;
    }

    /// The hunter can take a ko there, and filling it leaves the prey no more than two liberties.
    [[nodiscard]] bool is_hopeless_ko(const Stones& stones, Cell mouth) const {
        if (room_at(stones, mouth) > 0) return false;
        Stones taken = stones;
        if (!taken.play(hunter_, mouth) || taken.ko.is_none()) return false;
        Stones filled = stones;
        Points chain;
        return !filled.play(prey_, mouth) || !filled.has_liberties(prey_, mouth, 3, chain);
    }

    Color prey_;
    Color hunter_;
    int deepest_;
    int moves_ = 0;
};

}  // namespace

Ladders read_ladders(const Stones& stones, Size size) {
    Ladders ladders;
    for (const Color prey : {Color::Black, Color::White}) {
        Chase chase{prey, size};
        for_each_part(stones.of[prey], stones.of[prey], [&](const Points& chain) {
            const Points liberties = stones.liberties(chain);
            const int count = liberties.count();
            if (count == 1 && chase.is_caught(stones, chain)) ladders.caught |= chain;
            if (count != 2) return;
            liberties.for_each([&](Cell atari) {
                Stones next = stones;
                if (atari != stones.ko && next.play(opponent(prey), atari) &&
                    chase.is_caught(next, chain)) {
                    ladders.caught |= chain;
                    ladders.attacks[prey] |= Points::of(atari);
                }
            });
        });
    }
    return ladders;
}

}  // namespace hayago::playout::katago
