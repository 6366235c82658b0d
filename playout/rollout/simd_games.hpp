#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "engine/board/cell.hpp"
#include "engine/board/chain_board.hpp"

namespace hayago::playout {

/// A set of points on each of several boards up to 9x9, one board to a vector lane.
///
/// Row `y` lies in word `y % 3`, ten bits above row `y - 3`. So two in three vertical steps are
/// just another word. As with a Bitboard, steps may leave the board.
template <class Word>
struct SimdPoints {
    static constexpr int kWords = 3;
    static constexpr int kStride = Layout{9}.stride();

    std::array<Word, kWords> words{};

    /// Applies `operation` word by word.
    template <class Operation, class... Others>
    [[nodiscard]] SimdPoints map(Operation operation, const Others&... others) const {
        return {{operation(words[0], others.words[0]...), operation(words[1], others.words[1]...),
                 operation(words[2], others.words[2]...)}};
    }

    friend SimdPoints operator|(const SimdPoints& a, const SimdPoints& b) {
        return a.map([](Word x, Word y) { return x | y; }, b);
    }
    friend SimdPoints operator&(const SimdPoints& a, const SimdPoints& b) {
        return a.map([](Word x, Word y) { return x & y; }, b);
    }
    friend SimdPoints operator^(const SimdPoints& a, const SimdPoints& b) {
        return a.map([](Word x, Word y) { return x ^ y; }, b);
    }
    /// Without the points of `b`.
    friend SimdPoints operator-(const SimdPoints& a, const SimdPoints& b) {
        return a.map([](Word x, Word y) { return x & ~y; }, b);
    }

    /// These points on the boards where `condition` holds, and `other` on the rest.
    template <class Condition>
    [[nodiscard]] SimdPoints only_if(Condition condition, const SimdPoints& other = {}) const {
        return map([&](Word x, Word y) { return condition ? x : y; }, other);
    }

    [[nodiscard]] SimdPoints right() const {
        return map([](Word x) { return x + x; });
    }
    [[nodiscard]] SimdPoints left() const {
        return map([](Word x) { return x >> 1; });
    }
    [[nodiscard]] SimdPoints up() const { return {{words[2] << kStride, words[0], words[1]}}; }
    [[nodiscard]] SimdPoints down() const { return {{words[1], words[2], words[0] >> kStride}}; }
    [[nodiscard]] SimdPoints neighbors() const { return right() | left() | up() | down(); }

    /// Zero on the boards where the set is empty.
    [[nodiscard]] Word merged() const { return words[0] | words[1] | words[2]; }
    [[nodiscard]] auto is_empty() const { return merged() == 0; }
    [[nodiscard]] auto has_at_most_one() const {
        const Word sum = words[0] + words[1] + words[2];
        return ((sum ^ merged()) | (sum & (sum - 1))) == 0;
    }

    /// The cell that a bit of a word stands for.
    [[nodiscard]] static Word cell_of(Word word, Word bit) {
        const Word band = (bit + bit + bit + 4) >> 5;  // A division by ten, for these few values.
        const Word rows = band + band + word;
        return bit + (rows << 3) + rows + rows;
    }

    template <class Bits>
    void set_board(int lane, const Bits& points) {
        for (int word = 0; word < kWords; ++word) {
            std::uint32_t bits = 0;
            for (int band = 0; band < 3; ++band) {
                bits |= points.row(3 * band + word) << (kStride * band);
            }
            words[word][lane] = bits;
        }
    }
    template <class Bits>
    [[nodiscard]] Bits board(int lane) const {
        return Bits::from_rows([&](int row) {
            return (words[row % 3][lane] >> (kStride * (row / 3))) & ((1U << kStride) - 1);
        });
    }
};

/// Standard playouts on boards up to 9x9, one game to a vector lane.
///
/// There are no chains to keep. In a step each game tries a stone, and floods life outward from
/// the empty points: what the flood cannot reach is captured. A game whose flood needs longer goes
/// on with it in the next step, and one that tried a suicide draws again.
template <class Lanes>
class SimdGames {
public:
    using Word = typename Lanes::Word;

    template <class Bits>
    explicit SimdGames(const Bits& points) {
        for (int lane = 0; lane < Lanes::kCount; ++lane) board_.set_board(lane, points);
        edge_ = board_ - (board_.up().right() & board_.down().left());
    }

    /// A game rests once it has had two passes running, or `most_moves`.
    template <class Bits>
    void start(int lane, const ChainBoard<Bits>& board, Color mover, int most_moves,
               std::uint32_t seed) {
        own_.set_board(lane, board.stones(mover));
        enemy_.set_board(lane, board.stones(opponent(mover)));
        barred_.set_board(lane, Bits::of(board.ko(mover)));
        trial_.set_board(lane, Bits{});
        alive_.set_board(lane, Bits{});
        moves_left_[lane] = most_moves;
        passes_[lane] = 0;
        random_[lane] = seed | 1U;
    }

    /// One bit for each lane.
    [[nodiscard]] unsigned resting() const { return Lanes::bits_of(rests()); }
    [[nodiscard]] int moves_left(int lane) const { return static_cast<int>(moves_left_[lane]); }
    /// The cells of the last four moves, as signed bytes. The latest is the highest.
    [[nodiscard]] std::uint32_t last_moves(int lane) const { return last_moves_[lane]; }
    template <class Bits>
    [[nodiscard]] Bits movers_stones(int lane) const {
        return own_.template board<Bits>(lane);
    }
    template <class Bits>
    [[nodiscard]] Bits others_stones(int lane) const {
        return enemy_.template board<Bits>(lane);
    }

    // The three parts of a step, in order.

    void list_options() { options_ = (board_ - (own_ | enemy_ | barred_)) & not_eyes(); }

    /// Draws a stone to try in each game that has none, or a pass if nothing is left.
    void choose() {
        const Word first = Lanes::count_bits(options_.words[0]);
        const Word second = first + Lanes::count_bits(options_.words[1]);
        const Word total = second + Lanes::count_bits(options_.words[2]);

        const auto is_free = trial_.is_empty();
        const Word rank = ((next_random() >> 7) * total) >> 25;
        const auto past_first = Signed(rank) >= Signed(first);
        const auto past_second = Signed(rank) >= Signed(second);
        const auto pick = [&](Word low, Word middle, Word high) {
            return past_second ? high : (past_first ? middle : low);
        };
        const Word bit =
            Lanes::nth_bit(pick(options_.words[0], options_.words[1], options_.words[2]),
                           rank - pick(Word{}, first, second));
        const Word stone = Lanes::bit_at(bit);
        const Points drawn{
            {past_first ? 0 : stone, pick(Word{}, stone, Word{}), past_second ? stone : 0}};
        const Word cell = Points::cell_of(pick(Word{}, Word{} + 1, Word{} + 2), bit);

        trial_ = (drawn & options_).only_if(is_free, trial_);
        trial_cell_ = is_free ? (total == 0 ? ~Word{} : cell) : trial_cell_;
    }

    /// Plays each trial stone whose fate the flood has shown.
    void play() {
        const Points own = own_ | trial_;
        const Points empty = board_ - (own | enemy_);
        const auto settled = flood(own, empty);

        // Masks are negated by `~`, because GCC compiles `!` lane by lane.
        const Points around = trial_.neighbors();
        const auto takes_nothing = ((around & enemy_) - alive_).is_empty();
        const auto breathes = (trial_ - alive_).is_empty();
        const auto is_alone = (around & (own | empty)).is_empty();
        const auto is_known = settled | (takes_nothing & (breathes | is_alone));
        const auto is_suicide = takes_nothing & ~breathes;
        const auto moves = is_known & ~is_suicide & ~rests();

        const Points captured = (enemy_ - alive_).only_if(~takes_nothing);
        const Points ko = captured.only_if(is_alone & captured.has_at_most_one());
        barred_ = ko.only_if(moves, barred_ | trial_);
        passes_ = moves ? (trial_.is_empty() ? passes_ + 1 : 0) : passes_;
        moves_left_ = moves ? moves_left_ - 1 : moves_left_;
        last_moves_ = moves ? (last_moves_ >> 8) | (trial_cell_ << 24) : last_moves_;
        own_ = (enemy_ - captured).only_if(moves, own_);
        enemy_ = own.only_if(moves, enemy_);
        trial_ = trial_.only_if(~is_known);
        alive_ = alive_.only_if(~is_known);
    }

private:
    using Points = SimdPoints<Word>;
    using Signed = typename Lanes::Signed;

    [[nodiscard]] Signed rests() const { return (moves_left_ == 0) | (passes_ == 2); }

    Word next_random() {
        random_ ^= random_ << 13;
        random_ ^= random_ >> 17;
        random_ ^= random_ << 5;
        return random_;
    }

    /// The points with a side that is not the mover's, or too many enemies on their diagonals.
    [[nodiscard]] Points not_eyes() const {
        const Points one = enemy_.left() | enemy_.right();
        const Points two = enemy_.left() & enemy_.right();
        const Points false_eyes =
            two.up() | two.down() | (one.up() & one.down()) | (edge_ & (one.up() | one.down()));
        return (board_ - own_).neighbors() | false_eyes;
    }

    /// Spreads `alive_` along chains of both colours at once. True where it can go no further.
    Signed flood(const Points& own, const Points& empty) {
        // The stones with a friend on that side.
        const Points left = (own & own.right()) | (enemy_ & enemy_.right());
        const Points below = (own & own.up()) | (enemy_ & enemy_.up());
        const Points right = left.left();
        const Points above = below.down();

        Points alive = alive_ | ((own | enemy_) & empty.neighbors());
        const auto spread = [&]<int Index>(std::integral_constant<int, Index>) {
            Word& word = alive.words[Index];
            word |= alive.up().words[Index] & below.words[Index];
            word |= alive.down().words[Index] & above.words[Index];
            word |= ((word + word) & left.words[Index]) | ((word >> 1) & right.words[Index]);
        };
        const auto sweep = [&]<int... Index>(std::integer_sequence<int, Index...>) {
            (spread(std::integral_constant<int, Index>{}), ...);
        };
        // Three sweeps settle most moves. With two or four, a game takes about as long.
        sweep(std::integer_sequence<int, 0, 1, 2, 0, 1, 2>{});
        const Points before = alive;
        sweep(std::integer_sequence<int, 1, 0, 2>{});
        alive_ = alive;
        return (alive ^ before).is_empty();
    }

    Points board_;
    Points edge_;
    Points own_;  ///< The stones of the side to move.
    Points enemy_;
    Points barred_;  ///< To that side: a ko, and the suicides that it has tried.
    Points options_;
    Points trial_;  ///< The stone being tried, if any.
    Points alive_;  ///< The stones that are known to keep a liberty after it.
    Word trial_cell_{};
    Word last_moves_{};
    Word moves_left_{};
    Word passes_{};
    Word random_{};
};

}  // namespace hayago::playout
