// White runs up and to the right from a stone at the origin. Other directions are variants.

#include <algorithm>
#include <cstdlib>

#include "bench/problems/problem.hpp"
#include "playout/core/random.hpp"
#include "playout/evaluate/evaluator.hpp"

namespace hayago::bench {
namespace {

using playout::Random;
using Stones = Grid<std::optional<Color>>;

constexpr int kLongestLadder = 120;

// A slow and obvious reader, which shares nothing with the engine's.

bool escapes(const Board& board, Point prey, int depth);

bool is_caught(const Board& board, Point prey, int depth) {
    const Chain chain = board.chain_at(prey).value();
    if (chain.liberties.size() > 2 || depth > kLongestLadder) return false;
    return std::ranges::any_of(chain.liberties, [&](Point atari) {
        Board next = board;
        return next.play({Color::Black, atari}) &&
               (!next.at(prey) || !escapes(next, prey, depth + 1));
    });
}

bool escapes(const Board& board, Point prey, int depth) {
    const Chain chain = board.chain_at(prey).value();
    std::vector<Point> defenses = chain.liberties;
    for (const Point stone : chain.stones) {
        for (const Point neighbor : board.size().neighbors(stone)) {
            if (board.at(neighbor) != Color::Black) continue;
            const std::vector<Point> liberties = board.chain_at(neighbor).value().liberties;
            if (liberties.size() == 1) defenses.push_back(liberties.front());
        }
    }
    return std::ranges::any_of(defenses, [&](Point defense) {
        Board next = board;
        return next.play({Color::White, defense}) && !is_caught(next, prey, depth + 1);
    });
}

/// Black's ataris and White's steps by turns, for as long as they stay off the edge.
std::vector<Move> ladder_from(Point origin, Size size) {
    std::vector<Move> moves;
    for (int k = 0;; ++k) {
        const Point atari = k % 2 == 0 ? Point{k / 2, k / 2 + 1} : Point{k / 2 + 2, k / 2};
        const Point step{origin.col + 1 + k / 2, origin.row + (k + 1) / 2};
        if (std::max(step.col, step.row) >= size.width - 2) return moves;
        moves.push_back({Color::Black, Point{origin.col + atari.col, origin.row + atari.row}});
        moves.push_back({Color::White, step});
    }
}

/// Moves drawn from the pattern prior.
Stones opening(Size size, int moves, Random& random) {
    static const playout::Factory kFactory{{.use_network = false}};
    const auto evaluator = playout::make_playout_evaluator(kFactory, size, 0);
    playout::Leaf leaf;
    leaf.wants_priors = true;
    Game game{size};
    for (int played = 0; played < moves; ++played) {
        const playout::Root root{game};
        evaluator->set_root(root);
        evaluator->evaluate({&leaf, 1});
        float left = random.fraction();
        const auto drawn = std::ranges::find_if(
            leaf.priors, [&](playout::RatedMove move) { return (left -= move.probability) < 0; });
        if (drawn == leaf.priors.end()) continue;
        game.play(playout::move_at(root.position().layout, game.to_move(), drawn->cell));
    }
    return game.board().grid();
}

void clear_around(Stones& stones, Point center, int distance) {
    for (const Point point : stones.size().points()) {
        if (std::abs(point.col - center.col) + std::abs(point.row - center.row) <= distance) {
            stones[point].reset();
        }
    }
}

std::optional<Problem> try_ladder(Size size, bool is_broken, Random& random) {
    const Point origin{2 + random.below(size.width / 2 - 1), 2 + random.below(size.width / 2 - 1)};
    const std::vector<Move> ladder = ladder_from(origin, size);
    const int steps = static_cast<int>(ladder.size()) / 2;
    if (steps < 4) return std::nullopt;
    // The last move is White's step in a broken ladder, and Black's atari in one that works.
    const int steps_taken = is_broken ? 1 + random.below(steps - 3) : random.below(steps - 1);
    const int played = 2 * steps_taken + (is_broken ? 0 : 1);

    Stones stones = opening(size, random.below(random.below(2) == 0 ? 8 : size.area() / 3), random);
    clear_around(stones, origin, 3);
    for (const auto [color, point] : ladder) {
        if (color == Color::White) clear_around(stones, point.value(), 2);
    }
    stones[origin] = Color::White;
    for (const Point offset : {Point{-1, 0}, {0, -1}, {1, -1}}) {
        stones[{origin.col + offset.col, origin.row + offset.row}] = Color::Black;
    }
    if (is_broken) {
        const int ahead = played + 4 + random.below(2 * steps - played - 4);
        stones[ladder[ahead].point.value()] = Color::White;
    }

    Game game{Board{stones}, Color::Black};
    for (const Move move : std::span{ladder}.first(played)) game.play(move);
    const bool works =
        is_broken ? is_caught(game.board(), origin, 0) : !escapes(game.board(), origin, 0);
    if (works == is_broken) return std::nullopt;
    return Problem{game, Problem::Task::Avoid, {ladder[played].point.value()}};
}

}  // namespace

Problem ladder_problem(Size size, std::uint64_t seed) {
    Random random{seed};
    const bool is_broken = random.below(2) == 0;
    for (;;) {
        if (const auto problem = try_ladder(size, is_broken, random)) {
            Problem turned = variant_of(*problem, random.below(2 * playout::kSymmetries));
            turned.game.set_komi(turned.game.rules().default_komi());
            return turned;
        }
    }
}

}  // namespace hayago::bench
