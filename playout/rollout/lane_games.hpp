#pragma once

#include <cstdint>
#include <utility>

#include "playout/rollout/lane_draw.hpp"
#include "playout/rollout/lane_flood.hpp"
#include "playout/rollout/lane_sets.hpp"
#include "playout/rollout/lane_survey.hpp"

namespace hayago::playout::lanes {

/// Standard playouts, one game to a vector lane, with no chains and no branches.
///
/// In a step each game tries a stone, and floods life outward from the empty points. What the
/// flood cannot reach is captured or, if it is all the mover's, shows a suicide. So a step ends in
/// one of three ways:
///
///     list options -> draw -> try the stone -> flood -> judge -+-> it *plays*, and sides change
///                       ^           ^                          |
///                       |           +--------------------------+-- it *stalls*: more flood is due
///                       +--------------------------------------+-- it is refused, and struck off
///
/// Between steps every chain has a liberty, and `options_` holds every move that the standard
/// playout may make, but for the trial of a stalled game. Each draw is uniform and only a suicide
/// is refused, so each move is uniform too. No lane depends on another.
template <class Lanes, int Side>
class Games {
public:
    using Word = typename Lanes::Word;
    /// In place of a Cell's index, from a game that made no move in a step.
    static constexpr int kNoMove = -2;

    explicit Games(Size size) : geometry_{size} {}

    /// The game is over after two passes running, or `most_moves`, and then stays as it is.
    void start(int lane, const FoldedGame<Side>& game, int most_moves, std::uint32_t seed) {
        empty_.set_lane(lane, game.empty);
        enemy_.set_lane(lane, game.enemy);
        options_.set_lane(lane, game.open);
        dice_.seed(lane, seed);
        is_new_[lane] = 0xFFFF;
        stalls_[lane] = 0;
        passes_[lane] = 0;
        moves_left_[lane] = static_cast<std::uint16_t>(most_moves);
    }

    /// Must come between `start` and the next step, and is worth repeating every few steps.
    [[gnu::flatten, gnu::noinline]] void survey() {
        empty_.wrap();
        enemy_.wrap();
        survey_.forget(std::exchange(is_new_, Word{}));
        survey_.take(geometry_, empty_, enemy_, flood_, dice_.roll());
    }

    /// Returns each game's move as the index of a Cell, or kNoMove.
    [[gnu::flatten, gnu::noinline]] Word step() {
        list_options();
        end_stage();
        draw();
        end_stage();
        try_stone();
        end_stage();
        flood();
        end_stage();
        judge();
        end_stage();
        return commit();
    }

    /// The points that the next step may draw.
    [[nodiscard]] FoldedSet<Side> options(int lane) {
        list_options();
        return options_.lane(lane);
    }

    [[nodiscard]] Word is_passed_out() const { return Lanes::is_zero(passes_ ^ 2); }
    [[nodiscard]] Word is_over() const { return is_passed_out() | Lanes::is_zero(moves_left_); }

    /// In the games that are passed out, counts the area of the side that passed last. The rest is
    /// the other side's: an empty point with anything but one colour around it would be a move.
    [[gnu::flatten, gnu::noinline]] Word count() {
        area_ = enemy_ | (empty_ & (on_left(enemy_) | on_right(enemy_)));
        Word total{};
        Points::for_each_row([&](int row) { total += Lanes::count(area_.row(row)); });
        return total;
    }
    /// The points that `count` counted.
    [[nodiscard]] FoldedSet<Side> area(int lane) const { return area_.lane(lane); }
    [[nodiscard]] FoldedSet<Side> board() const { return geometry_.board.lane(0); }

private:
    using Points = Plane<Lanes, Side>;
    using Row = typename Points::Row;
    using At = typename Points::At;

    /// Where the dead stones are, as seen along the rows and the columns of words.
    struct Outline {
        Row rows{};
        Row cols{};
        Word blocks{};
        Word enemy_blocks{};

        /// These blocks, and those that a dead chain may run into from them.
        [[nodiscard]] Word with_joined(Word some) const {
            const Word left = cols.front() & (cols.back() << 1);
            const Word under = rows.front() & (rows.back() << kBlocksAcross);
            return some | ((some << 1) & left) | ((some & left) >> 1) |
                   ((some << kBlocksAcross) & under) | ((some & under) >> kBlocksAcross);
        }

        /// Connected stones take up just three rows and columns only if there are two of them.
        [[nodiscard]] Word is_a_pair(Word scope) const {
            Word lines = Lanes::all(2 * Points::kBlockSide);
            Points::for_each_line([&](int i) {
                lines += Lanes::is_zero(rows[i] & scope) + Lanes::is_zero(cols[i] & scope);
            });
            return Lanes::is_zero(lines ^ 3);
        }
    };

    /// Or the compiler would carry words from one stage to the next in too few registers.
    static void end_stage() { asm volatile("" ::: "memory"); }

    /// Strikes off the mover's true eyes, and the opponent's holes that are barred.
    void list_options() {
        auto is_not_own_hole = neighbors(empty_ | enemy_);
        options_ = options_ & ((is_not_own_hole - survey_.barred()) |
                               (false_eyes(enemy_, geometry_.edge) - is_not_own_hole));
    }

    void draw() { trial_.draw(options_, dice_, stalls_); }

    /// Puts the stone down, and takes for dead every stone that has no empty point beside it. A
    /// stalled game goes on from where its flood had come to.
    void try_stone() {
        empty_ = empty_ - trial_;
        empty_.wrap();
        dead_ = (geometry_.board - (empty_ | neighbors(empty_))) & (dead_ | ~stalls_);
        // An empty point passes for the mover's here, which gives no life that it has not given.
        flood_.cut((enemy_ ^ on_left(enemy_)) | geometry_.wall_left,
                   (enemy_ ^ below(enemy_)) | geometry_.wall_below);
    }

    void flood() { restless_ = flood_.spread(dead_); }

    /// A stone can kill only a chain that it touches, its own among them. So the flood need only
    /// have come to rest around it, whatever it is still doing elsewhere.
    void judge() {
        const Outline dead = outline();
        const Word near = dead.blocks & trial_.blocks_around();
        const Word rests_near =
            Lanes::is_zero((near & restless_) | (dead.with_joined(near) ^ near));
        stalls_ = ~(rests_near | Lanes::is_zero(dead.blocks & restless_));
        // Unless the game stalls, these blocks have all the stones that are truly dead, and no
        // more.
        const Word scope = Lanes::select(rests_near, near, dead.blocks);

        const Word is_suicide = Lanes::is_zero(scope & dead.enemy_blocks) & ~Lanes::is_zero(scope);
        plays_ = ~(stalls_ | is_suicide | is_over());
        takes_ = scope & plays_;
        // A lone stone with no liberty but the one that it takes.
        makes_ko_ = dead.is_a_pair(scope) &
                    ~Lanes::is_zero(trial_.lines_up_with(dead.rows, dead.cols) & scope);
    }

    [[nodiscard, gnu::always_inline]] Outline outline() const {
        Outline dead;
        Points::for_each_line([&](int row) {
            Points::for_each_line([&](int col) {
                const At at{col, row};
                dead.rows[row] |= dead_[at];
                dead.cols[col] |= dead_[at];
                dead.enemy_blocks |= (dead_ & enemy_)[at];
            });
            dead.blocks |= dead.rows[row];
        });
        return dead;
    }

    /// A game that plays changes sides, and has every empty point but a ko for an option. Any other
    /// takes its stone back, and strikes that off.
    Word commit() {
        const Word plays = plays_;
        const Word takes = takes_;
        const Word makes_ko = makes_ko_;
        Word on_anchor{};
        Points::for_each_spot([&](At at) {
            const Word empty = empty_[at];
            const Word enemy = enemy_[at];
            const Word stone = trial_[at];
            const Word captured = dead_[at] & enemy & takes;
            on_anchor |= stone & survey_.anchors()[at];
            enemy_[at] = enemy ^ ((geometry_.board[at] ^ empty) & plays);
            options_[at] = (options_[at] | plays) & (empty | (captured & ~makes_ko));
            empty_[at] = empty | captured | (stone & ~plays);
        });
        empty_.wrap();
        enemy_.wrap();
        survey_.forget(plays & ~Lanes::is_zero(on_anchor));
        passes_ = Lanes::select(plays, (passes_ + 1) & trial_.is_pass(), passes_);
        moves_left_ += plays;  // A mask is minus one.
        return Lanes::select(plays, trial_.cell(), Lanes::all(kNoMove));
    }

    Geometry<Lanes, Side> geometry_;

    // The games. The mover's stones are whatever is neither empty nor the enemy's.
    Points empty_;
    Points enemy_;
    Points options_;
    Word passes_{};  ///< Running.
    Word moves_left_{};
    Word is_new_{};  ///< Since the last survey.
    Dice<Lanes> dice_;
    Survey<Lanes, Side> survey_;

    // The step.
    Trial<Lanes, Side> trial_;
    Flood<Lanes, Side> flood_;
    Points dead_;      ///< With the trial in place, the stones not yet known to have a liberty.
    Word restless_{};  ///< Blocks.
    Word takes_{};     ///< The blocks in which the enemy's dead stones come off.
    Word stalls_{};
    Word plays_{};
    Word makes_ko_{};

    Points area_;
};

}  // namespace hayago::playout::lanes
