#include <hayago/terms.hpp>

#include <algorithm>
#include <utility>

#include "engine/board/ascii.hpp"
#include "engine/rules/rule_names.hpp"

namespace hayago {
namespace {

constexpr double kHandicapKomi = 0.5;

/// Whether the moves go through the board by rows or by columns, from any corner.
bool follow_a_scan(std::span<const Move> moves) {
    for (int scan = 0; scan < 8; ++scan) {
        const auto place = [scan](const Move& move) {
            const Point point = move.point.value_or(Point{});
            const int col = (scan & 1) != 0 ? -point.col : point.col;
            const int row = (scan & 2) != 0 ? -point.row : point.row;
            return (scan & 4) != 0 ? std::pair{col, row} : std::pair{row, col};
        };
        if (std::ranges::is_sorted(moves, {}, place)) return true;
    }
    return false;
}

/// GUIs send a position as moves, point by point, and the first few may happen to be Black's.
bool is_being_entered(std::span<const Move> moves, std::size_t reply) {
    for (std::size_t i = reply + 1; i < moves.size(); ++i) {
        if (moves[i].color == moves[i - 1].color) return follow_a_scan(moves.first(i + 1));
    }
    return false;
}

}  // namespace

// As in KataGo, White may pass between the stones, and two moves of White's running cancel them.
int handicap_shown(const Board& start, std::span<const Move> moves) {
    if (!start.stones(Color::White).empty()) return 0;
    moves = moves.first(std::min<std::size_t>(moves.size(), 2 * start.size().area()));
    auto stones = static_cast<int>(start.stones(Color::Black).size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        if (moves[i].color == Color::Black) {
            stones += moves[i].is_pass() ? 0 : 1;
        } else if (i + 1 < moves.size() && moves[i + 1].color == Color::White) {
            return 0;
        } else if (!moves[i].is_pass()) {
            if (stones < 2 || (i > 0 && is_being_entered(moves, i))) return 0;
            break;
        }
    }
    return stones >= 2 ? std::min(stones, start.size().area() - 1) : 0;
}

Terms settle_terms(const StatedTerms& stated, const Board& start, std::span<const Move> moves) {
    Terms terms{.rules = stated.rules.value_or(Rules{})};
    if (!stated.rules) terms.assumed.push_back(rules_title(terms.rules) + ", as none are named");

    const int stones = stated.handicap ? *stated.handicap : handicap_shown(start, moves);
    terms.handicap = stones >= 2 ? stones : 0;
    if (!stated.handicap && stones > 0) {
        terms.assumed.push_back("handicap " + std::to_string(stones) +
                                ", from Black's first stones");
    }

    terms.komi = stated.komi.value_or(stones > 0 ? kHandicapKomi : terms.rules.default_komi());
    if (!stated.komi) {
        terms.assumed.push_back("komi " + ascii::decimal(terms.komi) + ", as usual " +
                                (stones > 0 ? "with a handicap" : "under these rules"));
    }
    return terms;
}

void set_terms(Game& game, const Terms& terms) {
    game.set_komi(terms.komi);
    game.declare_handicap(terms.handicap);
    game.set_rules(terms.rules);
}

std::string to_string(const Terms& terms) {
    return rules_title(terms.rules) + ", komi " + ascii::decimal(terms.komi) +
           (terms.handicap > 0 ? ", handicap " + std::to_string(terms.handicap) : "");
}

std::string assumptions(const Terms& terms) {
    std::string text;
    for (const std::string& each : terms.assumed) {
        text.append(text.empty() ? "Assumed: " : "; ").append(each);
    }
    return text.empty() ? text : text + '.';
}

}  // namespace hayago
