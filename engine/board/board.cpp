#include <hayago/board.hpp>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <variant>

#include "engine/board/chain_board.hpp"
#include "engine/board/zobrist.hpp"

namespace hayago {
namespace {

template <int Side>
using PlainBoard = ChainBoard<Bitboard<Side>>;
using AnyPlainBoard = std::variant<PlainBoard<9>, PlainBoard<13>, PlainBoard<19>, PlainBoard<25>>;

AnyPlainBoard empty_board(Size size) {
    if (!size.is_supported()) {
        throw std::invalid_argument{"a board has sides of 2 to 25, not " + to_string(size)};
    }
    switch (Layout::holding(size).side) {
        case 9: return AnyPlainBoard{std::in_place_type<PlainBoard<9>>, size};
        case 13: return AnyPlainBoard{std::in_place_type<PlainBoard<13>>, size};
        case 19: return AnyPlainBoard{std::in_place_type<PlainBoard<19>>, size};
        default: return AnyPlainBoard{std::in_place_type<PlainBoard<25>>, size};
    }
}

template <class Bits>
std::vector<Point> points_in(const Bits& cells) {
    std::vector<Point> points(cells.count());
    // Cells come with the bottom row first, so each row is written from the back and turned round.
    auto next = points.rbegin();
    cells.for_each([&](Cell cell) { *next++ = Bits::kLayout.point(cell); });
    for (auto row = points.begin(); row != points.end();) {
        const auto end =
            std::find_if(row, points.end(), [&](Point point) { return point.row != row->row; });
        std::reverse(std::exchange(row, end), end);
    }
    return points;
}

template <class Bits>
std::optional<Illegal> check_stone(const ChainBoard<Bits>& board, Color color, Point point,
                                   Suicide suicide) {
    if (!board.size().contains(point)) return Illegal::OffBoard;
    const Cell cell = Bits::kLayout.cell(point);
    if (!board.empty().contains(cell)) return Illegal::Occupied;
    if (board.ko(color) == cell) return Illegal::Ko;
    if (!board.is_suicide(color, cell)) return std::nullopt;
    const bool joins_chain = (Bits::cross(cell) & board.stones(color)).any();
    if (suicide == Suicide::Allowed && joins_chain) return std::nullopt;
    return Illegal::Suicide;
}

template <class Bits>
bool has_eye_at(const ChainBoard<Bits>& board, Color color, Point point) {
    const Cell cell = Bits::kLayout.cell(point);
    const Bits& enemy = board.stones(opponent(color));
    const Bits cross = Bits::cross(cell);
    if ((cross & (board.empty() | enemy)) != Bits::of(cell) || enemy.contains(cell)) return false;
    const bool is_on_edge = (cross & board.stones(color)).count() < 4;
    return (Bits::diagonals(cell) & enemy).count() <= (is_on_edge ? 0 : 1);
}

/// The keys of the stones that a move puts down and takes off.
template <class Bits>
std::uint64_t keys_changed_by(const ChainBoard<Bits>& board, Color color, Point point) {
    const Cell cell = Bits::kLayout.cell(point);
    std::uint64_t keys = 0;
    const auto take_off_those_in_atari = [&](Color captive) {
        Bits stones;
        for (const int side : Bits::kLayout.sides()) {
            if (board.liberty_count(captive, cell + side) != 1) continue;
            stones |= board.chain(captive, cell + side);
        }
        stones.for_each(
            [&](Cell each) { keys ^= zobrist_key(captive, Bits::kLayout.point(each)); });
        return stones.any();
    };
    const auto is_in_atari = [&](int side) {
        return board.liberty_count(color, cell + side) == 1 ||
               board.liberty_count(opponent(color), cell + side) == 1;
    };
    if (std::ranges::any_of(Bits::kLayout.sides(), is_in_atari) &&
        !take_off_those_in_atari(opponent(color)) && board.is_suicide(color, cell)) {
        take_off_those_in_atari(color);
        return keys;
    }
    return keys ^ zobrist_key(color, point);
}

/// Returns the stones that leave the board.
template <class Bits>
std::vector<Point> play_stone(ChainBoard<Bits>& board, Color color, Point point) {
    const Cell cell = Bits::kLayout.cell(point);
    const Bits captured = board.play(color, cell);
    const bool killed_itself = board.liberty_count(color, cell) == 0;
    const Bits removed = killed_itself ? board.remove_chain(color, cell) : captured;
    assert(board.matches_recount());
    return points_in(removed);
}

}  // namespace

std::string to_string(Illegal reason) {
    switch (reason) {
        case Illegal::OffBoard: return "off the board";
        case Illegal::Occupied: return "occupied";
        case Illegal::Suicide: return "suicide";
        case Illegal::Ko: return "ko";
        case Illegal::Superko: return "superko";
        case Illegal::OutOfTurn: return "out of turn";
        case Illegal::GameOver: break;
    }
    return "game over";
}

struct Board::State {
    explicit State(Size board_size) : board{empty_board(board_size)}, size{board_size} {}

    // Aligned here, since glibc before 2.38 may never reuse an aligned block that is freed, and a
    // program that tries out many boards would grow by one each time.
    static void* operator new(std::size_t bytes) {
        auto* const block = static_cast<std::uint8_t*>(::operator new(bytes + alignof(State)));
        const auto skip = alignof(State) - std::bit_cast<std::uintptr_t>(block) % alignof(State);
        block[skip - 1] = static_cast<std::uint8_t>(skip);
        return block + skip;
    }
    static void operator delete(void* state) {
        auto* const start = static_cast<std::uint8_t*>(state);
        ::operator delete(start - start[-1]);
    }

    AnyPlainBoard board;
    Size size;
    std::uint64_t hash = 0;
};

Board::Board(Size size) : state_{std::make_unique<State>(size)} {}

Board::Board(const Grid<std::optional<Color>>& stones) : Board{stones.size()} {
    // If every chain has a liberty at the end, nothing is captured on the way.
    for (const Point point : size().points()) {
        const std::optional<Color> color = stones[point];
        if (!color) continue;
        const PlayResult result = play({*color, point});
        if (result && result.captured.empty()) continue;
        const Point smothered = result ? result.captured.front() : point;
        throw std::invalid_argument{"the chain at " + to_string(smothered) + " has no liberty"};
    }
}

Board::Board(const Board& other) : state_{std::make_unique<State>(*other.state_)} {}
Board::Board(Board&& other) noexcept = default;
Board& Board::operator=(const Board& other) {
    if (!state_) return *this = Board{other};  // It was moved from.
    if (this != &other) *state_ = *other.state_;
    return *this;
}
Board& Board::operator=(Board&& other) noexcept = default;
Board::~Board() = default;

std::optional<Illegal> Board::check(Move move, Suicide suicide) const {
    if (!move.point) return std::nullopt;
    return std::visit(
        [&](const auto& board) { return check_stone(board, move.color, *move.point, suicide); },
        state_->board);
}

PlayResult Board::play(Move move, Suicide suicide) {
    if (const auto illegal = check(move, suicide)) return {illegal, {}};
    if (!move.point) {
        std::visit([&](auto& board) { board.pass(move.color); }, state_->board);
        return {};
    }
    std::vector<Point> captured = std::visit(
        [&](auto& board) { return play_stone(board, move.color, *move.point); }, state_->board);

    const Color captive = at(*move.point) ? opponent(move.color) : move.color;
    state_->hash ^= zobrist_key(move.color, *move.point);
    for (const Point stone : captured) state_->hash ^= zobrist_key(captive, stone);
    return {std::nullopt, std::move(captured)};
}

std::vector<Point> Board::legal_moves(Color color, Suicide suicide) const {
    return std::visit(
        [&](const auto& board) {
            auto legal = board.legal_moves(color);
            // No ko has a stone of the banned side next to it.
            if (suicide == Suicide::Allowed) {
                legal |= board.empty() & board.stones(color).neighbors();
            }
            return points_in(legal);
        },
        state_->board);
}

bool Board::is_eye(Color color, Point point) const {
    if (!size().contains(point)) return false;
    return std::visit([&](const auto& board) { return has_eye_at(board, color, point); },
                      state_->board);
}

Size Board::size() const { return state_->size; }

std::uint64_t Board::hash() const { return state_->hash; }

std::uint64_t Board::hash_after(Move move) const {
    if (!move.point || !size().contains(*move.point)) return hash();
    return hash() ^
           std::visit(
               [&](const auto& board) { return keys_changed_by(board, move.color, *move.point); },
               state_->board);
}

std::optional<Color> Board::at(Point point) const {
    if (!size().contains(point)) return std::nullopt;
    return std::visit(
        [&]<class Bits>(const ChainBoard<Bits>& board) -> std::optional<Color> {
            const Cell cell = Bits::kLayout.cell(point);
            if (board.empty().contains(cell)) return std::nullopt;
            return board.has_stone(Color::Black, cell) ? Color::Black : Color::White;
        },
        state_->board);
}

Grid<std::optional<Color>> Board::grid() const {
    Grid<std::optional<Color>> stones{size()};
    for (const Point point : size().points()) stones[point] = at(point);
    return stones;
}

std::vector<Point> Board::stones(Color color) const {
    return std::visit([&](const auto& board) { return points_in(board.stones(color)); },
                      state_->board);
}

std::optional<Chain> Board::chain_at(Point point) const {
    const std::optional<Color> color = at(point);
    if (!color) return std::nullopt;
    return std::visit(
        [&]<class Bits>(const ChainBoard<Bits>& board) {
            const Cell cell = Bits::kLayout.cell(point);
            return Chain{*color, points_in(board.chain(*color, cell)),
                         points_in(board.liberties(*color, cell))};
        },
        state_->board);
}

std::vector<Chain> Board::chains() const {
    std::vector<Chain> found;
    Grid<bool> listed{size()};
    for (const Point point : size().points()) {
        if (listed[point]) continue;
        if (std::optional<Chain> chain = chain_at(point)) {
            for (const Point stone : chain->stones) listed[stone] = true;
            found.push_back(std::move(*chain));
        }
    }
    return found;
}

std::optional<Move> Board::ko() const {
    return std::visit(
        []<class Bits>(const ChainBoard<Bits>& board) -> std::optional<Move> {
            for (const Color color : {Color::Black, Color::White}) {
                const Cell banned = board.ko(color);
                if (!banned.is_none()) return Move{color, Bits::kLayout.point(banned)};
            }
            return std::nullopt;
        },
        state_->board);
}

bool operator==(const Board& left, const Board& right) {
    return left.hash() == right.hash() && left.grid() == right.grid();
}

}  // namespace hayago
