#include "playout/rollout/opening_board.hpp"

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

namespace hayago::playout {
namespace {

// The parts of a tally. Those that belong to a colour are given for Black.
constexpr unsigned kNewStone = 12;
constexpr unsigned kBreathing = 8;
constexpr unsigned kSmothered = 16;
constexpr unsigned kAnyStone = kBreathing | kSmothered;
constexpr unsigned kFilledSide = 0x0101;
constexpr unsigned kWalked = 0x40;
constexpr unsigned kOffBoard = 0x80;

constexpr unsigned for_color(Color color, unsigned bits) {
    return bits << (8 * static_cast<unsigned>(color));
}

/// The tally of a stone, without kSmothered if a friend among `sides` has an empty side.
constexpr unsigned unless_relieved(unsigned stone, unsigned sides) {
    static_assert(kSmothered == kBreathing << 1U);
    return stone & ~(sides << 1U);
}

}  // namespace

template <int Side>
OpeningBoard<Side>::OpeningBoard(const Position& root) {
    now_.tallies.fill(kOffBoard);
    const std::vector<Point> points = root.size.points();
    for (const Point point : points) {
        const int edges = int{point.col == 0} + int{point.col == root.size.width - 1} +
                          int{point.row == 0} + int{point.row == root.size.height - 1};
        tally(kLayout.cell(point)) = static_cast<Tally>(edges * kFilledSide);
        board_.flip(point);
    }
    for (const Color color : {Color::Black, Color::White}) {
        for (const Cell stone : root.stones[color]) place(color, stone);
    }
    for (const Point point : points) {
        const Cell cell = kLayout.cell(point);
        if ((tally(cell) & (kAnyStone | for_color(Color::White, kAnyStone))) != 0) continue;
        root_slots_[cell.index()] = static_cast<Index>(now_.empty_count);
        add_empty(cell);
    }
    now_.to_move = root.to_move;
    now_.ko = root.ko;
    root_ = now_;
}

template <int Side>
void OpeningBoard<Side>::start(const Playout& playout) {
    now_ = root_;
    for (const Cell cell : playout.moves) {
        now_.ko = Cell::none();
        if (!cell.is_none()) {
            // Few points have moved in the list, so it seldom has to be searched.
            Index* const last = &now_.empties[--now_.empty_count];
            Index* slot = &now_.empties[root_slots_[cell.index()]];
            if (slot > last || *slot != cell.index()) {
                slot = std::find(now_.empties.data(), last, cell.index());
            }
            *slot = *last;
            const unsigned sides = place(now_.to_move, cell);
            if ((sides & for_color(opponent(now_.to_move), kSmothered)) != 0) {
                now_.ko = capture_around(cell);
            }
        }
        now_.to_move = opponent(now_.to_move);
    }
}

template <int Side>
void OpeningBoard<Side>::play_on(Playout& playout, int empty_points, Random& random) {
    // The points are drawn ahead, so that no move waits to learn where the last one was.
    const int draws = std::max(now_.empty_count - empty_points, 0);
    Random dice = random;  // Where it can stay in a register.
    for (int i = 1; i <= draws; ++i) shuffle_in(now_.empty_count - i, dice);

    Cell* next = playout.moves.extend(draws).data();
    for (int left = draws; left > 0; --left) {
        const int played = play_quiet_moves(next, left);
        next += played;
        left -= played;
        if (left == 0) break;

        const int undrawn = --now_.empty_count;
        const Cell cell{now_.empties[undrawn]};
        if (settle(cell)) *next++ = cell;
        // Captured points join the draw. So does a forbidden one, which favours none of the rest.
        for (int slot = undrawn; slot < now_.empty_count; ++slot) shuffle_in(slot, dice);
    }
    playout.moves.truncate(next - playout.moves.begin());
    random = dice;
}

template <int Side>
FoldedGame<Side> OpeningBoard<Side>::folded() const {
    FoldedGame<Side> game;
    constexpr int kBlockSide = block_side(Side);
    const int enemy_shift = now_.to_move == Color::Black ? 8 : 0;
    for (int row = 0; row < kBlockSide; ++row) {
        // Eight blocks at a time, each giving a bit to Black's byte and one to White's.
        std::array<FoldedRow, 2> halves{};
#pragma GCC unroll 16
        for (int block = 0; block < kBlocksAcross * kBlocksAcross; ++block) {
            const Point first{block % kBlocksAcross * kBlockSide,
                              block / kBlocksAcross * kBlockSide + row};
            if (first.col >= Side || first.row >= Side) continue;
            FoldedRow run;
            std::memcpy(&run, &now_.tallies[kMargin + kLayout.cell(first).index()], sizeof run);
            halves[block / 8] |= (((run >> 3) | (run >> 4)) & kFilledSide) << block % 8;
        }
        const auto stones = [&](int shift) {
            return ((halves[0] >> shift) & 0xFF) | (halves[1] >> shift << 8);
        };
        game.enemy.rows[row] = board_.rows[row] & stones(enemy_shift);
        game.empty.rows[row] = board_.rows[row] & ~(stones(0) | stones(8));
    }
    game.open = game.empty;
    if (!now_.ko.is_none()) game.open.flip(kLayout.point(now_.ko));
    return game;
}

template <int Side>
inline unsigned OpeningBoard<Side>::around(Cell cell) {
    unsigned sides = 0;
    for (const int side : kLayout.sides()) sides |= tally(cell + side);
    return sides;
}

template <int Side>
inline unsigned OpeningBoard<Side>::place(Color color, Cell cell, int sign) {
    tally(cell) += static_cast<Tally>(sign * for_color(color, kNewStone));
    Tally sides = 0;
    for (const int side : kLayout.sides()) {
        sides |= tally(cell + side) += static_cast<Tally>(sign * kFilledSide);
    }
    return sides;
}

template <int Side>
inline void OpeningBoard<Side>::shuffle_in(int slot, Random& random) {
    std::swap(now_.empties[slot], now_.empties[random.below(slot + 1)]);
}

template <int Side>
inline int OpeningBoard<Side>::play_quiet_moves(Cell* moves, int most) {
    const Index* drawn = now_.empties.data() + now_.empty_count;
    Cell* next = moves;
    const auto goes_on = [&](auto mover) {
        const Cell cell{*--drawn};
        *next = cell;
        return place_and_see_if_quiet<mover>(cell) && ++next != moves + most;
    };
    // Two at a time, so that the colours are constants.
    constexpr std::integral_constant<Color, Color::Black> kBlack;
    constexpr std::integral_constant<Color, Color::White> kWhite;
    if (now_.to_move == Color::Black || goes_on(kWhite)) {
        while (goes_on(kBlack) && goes_on(kWhite)) continue;
    }

    const auto played = static_cast<int>(next - moves);
    now_.empty_count -= played;
    now_.to_move = played % 2 == 0 ? now_.to_move : opponent(now_.to_move);
    now_.ko = played == 0 ? now_.ko : Cell::none();
    return played;
}

template <int Side>
template <Color Mover>
[[gnu::always_inline]] inline bool OpeningBoard<Side>::place_and_see_if_quiet(Cell cell) {
    constexpr unsigned kOurs = for_color(Mover, kSmothered);
    constexpr unsigned kTheirs = for_color(opponent(Mover), kSmothered);
    const unsigned sides = place(Mover, cell);
    if (((tally(cell) & kOurs) | (sides & kTheirs)) == 0) [[likely]] {
        return true;
    }
    // Most smothered stones touch a friend that is not, and that can be seen without a branch.
    asm volatile("" ::: "memory");  // Or the path above would keep all that it read, for this one.
    unsigned neighbors = 0;
    for (const int side : kLayout.sides()) {
        neighbors |= unless_relieved(tally(cell + side), around(cell + side));
    }
    const bool may_be_eye = (sides & for_color(opponent(Mover), kAnyStone)) == 0;
    const unsigned stone = unless_relieved(tally(cell), sides & (unsigned{may_be_eye} - 1));
    return ((stone & kOurs) | (neighbors & kTheirs)) == 0;
}

template <int Side>
bool OpeningBoard<Side>::settle(Cell cell) {
    const Color color = now_.to_move;
    const auto is_smothered = [&] { return (tally(cell) & for_color(color, kSmothered)) != 0; };
    if (cell != now_.ko && !(is_smothered() && fills_eye(cell))) {
        const Cell ko = capture_around(cell);
        if (!is_smothered() || !is_dead(color, cell)) {
            now_.ko = ko;
            now_.to_move = opponent(color);
            return true;
        }
    }
    place(color, cell, -1);
    add_empty(cell);
    return false;
}

template <int Side>
inline Cell OpeningBoard<Side>::capture_around(Cell cell) {
    const Color color = now_.to_move;
    const Color enemy = opponent(color);
    const unsigned smothered = for_color(enemy, kSmothered);
    const bool is_shut_in = ((tally(cell) & for_color(color, kBreathing)) |
                             (around(cell) & for_color(color, kAnyStone))) == 0;
    const int empty_before = now_.empty_count;

    FixedList<Index, 4> suspects;  // Listing them first saves a branch for each side.
    for (const int side : kLayout.sides()) {
        suspects.push_back_if((tally(cell + side) & smothered) != 0,
                              static_cast<Index>(cell.index() + side));
    }
    for (const Index suspect : suspects) {
        if ((tally(Cell{suspect}) & smothered) == 0 || !is_dead(enemy, Cell{suspect})) continue;
        for (const Index stone : chain_) {
            place(enemy, Cell{stone}, -1);
            add_empty(Cell{stone});
        }
    }
    const bool is_ko = is_shut_in && now_.empty_count == empty_before + 1;
    return is_ko ? Cell{now_.empties[empty_before]} : Cell::none();
}

/// For a smothered stone of the mover's.
template <int Side>
inline bool OpeningBoard<Side>::fills_eye(Cell cell) {
    const unsigned enemy = for_color(opponent(now_.to_move), kAnyStone);
    const unsigned sides = around(cell);
    int flaws = int{(sides & kOffBoard) != 0};
    for (const int step : kLayout.diagonals()) flaws += int{(tally(cell + step) & enemy) != 0};
    return (sides & enemy) == 0 && flaws <= 1;
}

template <int Side>
inline bool OpeningBoard<Side>::is_dead(Color color, Cell stone) {
    const unsigned breathing = for_color(color, kBreathing);
    const unsigned smothered = for_color(color, kSmothered);
    chain_.clear();
    chain_.push_back(static_cast<Index>(stone.index()));
    tally(stone) |= kWalked;
    unsigned seen = 0;
    for (std::size_t i = 0; i < chain_.size() && (seen & breathing) == 0; ++i) {
        const Cell walked{chain_[i]};
        for (const int side : kLayout.sides()) {
            Tally& next = tally(walked + side);
            const bool is_new = (next & (smothered | kWalked)) == smothered;
            chain_.push_back_if(is_new, static_cast<Index>(walked.index() + side));
            seen |= next;
            next |= static_cast<Tally>(unsigned{is_new} * kWalked);
        }
    }
    for (const Index index : chain_) tally(Cell{index}) ^= kWalked;
    return (seen & breathing) == 0;
}

template class OpeningBoard<9>;
template class OpeningBoard<13>;
template class OpeningBoard<19>;
template class OpeningBoard<25>;

}  // namespace hayago::playout
