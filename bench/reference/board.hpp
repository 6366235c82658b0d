#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <hayago/board.hpp>
#include <hayago/rules.hpp>

namespace hayago {

/// The rules of Go at their plainest, to hold faster boards against.
///
/// It stores whole positions, finds every chain afresh, and knows ko only as a repeated position.
/// Either colour may move at any time.
class ReferenceBoard {
public:
    using Position = Grid<std::optional<Color>>;

    explicit ReferenceBoard(Size size, KoRule ko = KoRule::Simple,
                            Suicide suicide = Suicide::Forbidden)
        : ko_{ko}, suicide_{suicide}, history_{{Position{size}, Color::Black}} {}

    [[nodiscard]] Size size() const { return grid().size(); }
    [[nodiscard]] const Position& grid() const { return history_.back().position; }
    [[nodiscard]] std::optional<Color> at(Point point) const { return grid()[point]; }
    /// Stones and liberties are sorted. There must be a stone on `point`.
    [[nodiscard]] Chain chain_at(Point point) const { return chain_in(grid(), point); }
    [[nodiscard]] int prisoners(Color captor) const {
        return captor == Color::Black ? black_prisoners_ : white_prisoners_;
    }

    [[nodiscard]] std::optional<Illegal> check(Move move) const {
        Position position = grid();
        return try_move(position, move).illegal;
    }

    /// The captured stones are sorted.
    PlayResult play(Move move) {
        Position position = grid();
        PlayResult result = try_move(position, move);
        if (!result) return result;
        for (const Point stone : result.captured) {
            const Color captive = at(stone).value_or(move.color);
            ++(captive == Color::White ? black_prisoners_ : white_prisoners_);
        }
        history_.push_back({std::move(position), opponent(move.color)});
        return result;
    }

    /// The colour of its stone, or the only one that an empty point reaches.
    [[nodiscard]] std::optional<Color> owner(Point point) const {
        if (at(point)) return at(point);
        std::set<std::optional<Color>> reached;
        for (const Point edge : flood(grid(), point).border) reached.insert(at(edge));
        return reached.size() == 1 ? *reached.begin() : std::nullopt;
    }

    [[nodiscard]] int area(Color color) const {
        return static_cast<int>(std::ranges::count_if(
            size().points(), [&](Point point) { return owner(point) == color; }));
    }

private:
    struct Turn {
        Position position;
        Color to_move;
    };

    struct Flood {
        std::set<Point> inside;
        std::set<Point> border;
    };

    static Flood flood(const Position& position, Point start) {
        Flood found{{start}, {}};
        for (std::vector<Point> pending{start}; !pending.empty();) {
            const auto [col, row] = pending.back();
            pending.pop_back();
            for (const Point next : {Point{col - 1, row}, Point{col + 1, row}, Point{col, row - 1},
                                     Point{col, row + 1}}) {
                if (!position.size().contains(next)) continue;
                if (position[next] != position[start]) {
                    found.border.insert(next);
                } else if (found.inside.insert(next).second) {
                    pending.push_back(next);
                }
            }
        }
        return found;
    }

    static Chain chain_in(const Position& position, Point stone) {
        const Flood found = flood(position, stone);
        Chain chain{
            position[stone].value_or(Color::Black), {found.inside.begin(), found.inside.end()}, {}};
        for (const Point point : found.border) {
            if (!position[point]) chain.liberties.push_back(point);
        }
        return chain;
    }

    static void capture_if_surrounded(Position& position, Point stone, std::vector<Point>& taken) {
        const Chain chain = chain_in(position, stone);
        if (!chain.liberties.empty()) return;
        for (const Point point : chain.stones) {
            position[point].reset();
            taken.push_back(point);
        }
    }

    PlayResult try_move(Position& position, Move move) const {
        if (!move.point) return {};
        const Point point = *move.point;
        if (!size().contains(point)) return {Illegal::OffBoard, {}};
        if (position[point]) return {Illegal::Occupied, {}};

        position[point] = move.color;
        std::vector<Point> taken;
        for (const Point next :
             {Point{point.col - 1, point.row}, Point{point.col + 1, point.row},
              Point{point.col, point.row - 1}, Point{point.col, point.row + 1}}) {
            if (size().contains(next) && position[next] == opponent(move.color)) {
                capture_if_surrounded(position, next, taken);
            }
        }
        capture_if_surrounded(position, point, taken);
        if (!position[point] && (suicide_ == Suicide::Forbidden || taken.size() == 1)) {
            return {Illegal::Suicide, {}};
        }
        if (const auto repeat = repetition(position, move.color, position[point].has_value())) {
            return {repeat, {}};
        }
        std::ranges::sort(taken);
        return {std::nullopt, taken};
    }

    [[nodiscard]] std::optional<Illegal> repetition(const Position& position, Color mover,
                                                    bool stone_stays) const {
        const std::size_t turns = history_.size();
        if (stone_stays && turns >= 2 && history_[turns - 2].position == position) {
            return Illegal::Ko;
        }
        if (ko_ == KoRule::Simple) return std::nullopt;
        for (const Turn& earlier : history_) {
            const bool counts = ko_ == KoRule::Positional || earlier.to_move == opponent(mover);
            if (counts && earlier.position == position) return Illegal::Superko;
        }
        return std::nullopt;
    }

    KoRule ko_;
    Suicide suicide_;
    std::vector<Turn> history_;
    int black_prisoners_ = 0;
    int white_prisoners_ = 0;
};

}  // namespace hayago
