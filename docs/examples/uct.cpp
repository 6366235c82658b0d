// A tree search of your own on hayago's playouts. It beats random play on 7x7.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

#include <hayago/hayago.hpp>
#include <hayago/playouts.hpp>

using namespace hayago;

std::mt19937_64 dice;

std::vector<Move> sensible_moves(const Game& game) {
    std::vector<Move> moves;
    for (const Point point : game.board().legal_moves(game.to_move())) {
        const Move move{game.to_move(), point};  // The game also knows superko.
        if (!game.board().is_eye(move.color, point) && !game.check(move)) moves.push_back(move);
    }
    if (moves.empty()) moves.push_back(Move::pass(game.to_move()));
    return moves;
}

struct Node {
    Move move;
    double visits = 0;
    double wins = 0;  // For the side that played the move.
    std::vector<Node> children{};
};

// Descends to a leaf, plays it out, and returns Black's win rate there.
double visit(Node& node, Game& game) {
    double black = 0;
    if (node.visits == 0 || game.phase() != Phase::Playing) {
        black = playouts(game, 32, {.seed = dice()}).win_rate(Color::Black);
    } else {
        if (node.children.empty()) {
            for (const Move move : sensible_moves(game)) node.children.push_back({move});
        }
        Node& child = *std::ranges::max_element(node.children, {}, [&](const Node& each) {
            if (each.visits == 0) return HUGE_VAL;
            return each.wins / each.visits + 0.2 * std::sqrt(std::log(node.visits) / each.visits);
        });
        game.play(child.move);
        black = visit(child, game);
    }
    node.visits += 1;
    node.wins += node.move.color == Color::Black ? black : 1 - black;
    return black;
}

Move search(const Game& game) {
    Node root;
    for (Game copy = game; root.visits < 300; copy = game) visit(root, copy);
    return std::ranges::max(root.children, {}, &Node::visits).move;
}

int main() {
    Game game{Size{7}};
    while (game.phase() == Phase::Playing) {
        const std::vector<Move> moves = sensible_moves(game);
        game.play(game.to_move() == Color::Black ? search(game) : moves[dice() % moves.size()]);
    }
    std::cout << game.board().diagram() << "\nBlack leads by " << count(game).margin() << '\n';
}
