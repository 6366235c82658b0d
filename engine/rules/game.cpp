// Setting a game up and playing it. Marking and scoring are in game_ending.cpp.

#include <hayago/game.hpp>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace hayago {

Game::Game(Size size, Rules rules) : Game{Board{size}, Color::Black, rules} {}

Game::Game(Board start, Color to_move, Rules rules)
    : rules_{rules},
      start_{std::move(start)},
      board_{start_},
      situations_{{board_.hash(), to_move}},
      marks_{board_.size()} {}

std::optional<Illegal> Game::check(Move move, Enforce enforce) const {
    if (enforce == Enforce::Everything) {
        if (phase_ != Phase::Playing) return Illegal::GameOver;
        if (move.color != to_move()) return Illegal::OutOfTurn;
    }
    const bool may_kill_itself = rules_.suicide || enforce >= Enforce::Tolerant;
    const auto illegal =
        board_.check(move, may_kill_itself ? Suicide::Allowed : Suicide::Forbidden);
    if (enforce >= Enforce::AnyKo && illegal == Illegal::Ko) return std::nullopt;
    if (enforce == Enforce::Nothing && illegal == Illegal::Suicide) return std::nullopt;
    if (illegal) return illegal;
    if (enforce <= Enforce::Position && breaks_superko(move)) return Illegal::Superko;
    return std::nullopt;
}

bool Game::breaks_superko(Move move) const {
    if (!move.point || rules_.ko == KoRule::Simple) return false;
    const std::uint64_t hash = board_.hash_after(move);
    return std::ranges::any_of(situations_, [&](const Situation& earlier) {
        return earlier.hash == hash &&
               (rules_.ko == KoRule::Positional || earlier.to_move == opponent(move.color));
    });
}

std::vector<Point> Game::legal_moves(Color color) const {
    std::vector<Point> points =
        board_.legal_moves(color, rules_.suicide ? Suicide::Allowed : Suicide::Forbidden);
    if (rules_.ko == KoRule::Simple) return points;
    // A sieve, so that few moves are held against the whole history.
    std::bitset<1U << 15U> seen;
    for (const Situation& earlier : situations_) seen[earlier.hash % seen.size()] = true;
    std::erase_if(points, [&](Point point) {
        const Move move{color, point};
        return seen[board_.hash_after(move) % seen.size()] && breaks_superko(move);
    });
    return points;
}

PlayResult Game::play(Move move, Enforce enforce) {
    if (const auto illegal = check(move, enforce)) return {illegal, {}};
    if (phase_ != Phase::Playing) reopen();
    std::vector<Point> captured = put_on_board(move);
    moves_.push_back(move);
    situations_.push_back({board_.hash(), opponent(move.color)});
    settle_phase();
    return {std::nullopt, std::move(captured)};
}

/// Takes any stone on an empty point, even those that Board refuses.
std::vector<Point> Game::put_on_board(Move move) {
    const Move pass = Move::pass(move.color);
    PlayResult result = board_.play(move, Suicide::Allowed);
    if (!move.point) return {};
    if (result.illegal == Illegal::Ko) {
        board_.play(pass);  // Lifts the ban.
        result = board_.play(move);
    } else if (result.illegal == Illegal::Suicide) {
        board_.play(pass);  // A lone stone comes straight off again.
        result.captured = {*move.point};
    }
    const Color captor = board_.at(*move.point).value_or(opponent(move.color));
    prisoners_[captor] += static_cast<int>(result.captured.size());
    return std::move(result.captured);
}

bool Game::undo() { return take_back(1); }

bool Game::take_back(std::size_t count) {
    if (count > moves_.size()) return false;
    if (count == 0) return true;
    moves_.resize(moves_.size() - count);
    situations_.resize(moves_.size() + 1);
    std::erase_if(resumptions_, [this](std::size_t length) { return length > moves_.size(); });

    // A board is too big to keep for every move, and replaying a game takes microseconds.
    board_ = start_;
    prisoners_ = start_prisoners_;
    for (const Move move : moves_) put_on_board(move);
    reopen();
    settle_phase();
    return true;
}

void Game::place_handicap(std::span<const Point> stones) {
    if (board_ != Board{size()}) throw std::invalid_argument{"board not empty"};
    if (stones.size() < 2 || std::ssize(stones) >= size().area()) {
        throw std::invalid_argument{"invalid number of stones"};
    }
    Grid<std::optional<Color>> position{size()};
    for (const Point stone : stones) {
        if (!size().contains(stone)) {
            throw std::invalid_argument{to_string(stone) + " is off the board"};
        }
        if (position[stone]) throw std::invalid_argument{to_string(stone) + " is listed twice"};
        position[stone] = Color::Black;
    }
    set_up(Board{position}, Color::White);
    handicap_ = static_cast<int>(stones.size());
}

void Game::declare_handicap(int stones) {
    if (stones < 0 || stones >= size().area()) {
        throw std::invalid_argument{"invalid number of stones"};
    }
    handicap_ = stones;
}

void Game::set_up(Board position, Color to_move) {
    start_ = std::move(position);
    start_prisoners_ = prisoners_;
    board_ = start_;
    moves_.clear();
    situations_ = {{board_.hash(), to_move}};
    resumptions_.clear();
    reopen();
}

void Game::set_to_move(Color color) { situations_.back().to_move = color; }

void Game::set_komi(double komi) {
    if (!std::isfinite(komi)) throw std::invalid_argument{"komi must be a finite number"};
    komi_ = komi;
}

void Game::set_rules(Rules rules) {
    if (std::exchange(rules_, rules) == rules || phase_ == Phase::Resigned) return;
    // What was agreed under other rules no longer binds.
    reopen();
    settle_phase();
}

bool Game::handicap_is_set_up() const {
    const auto is_white_stone = [](Move move) { return move.color == Color::White && move.point; };
    const auto first = std::ranges::find(moves_, Color::White, &Move::color);
    return moves_.end() - first >= 2 && std::all_of(first, first + 2, is_white_stone);
}

int Game::handicap_bonus() const {
    if (rules_.scoring == Scoring::Territory || handicap_is_set_up()) return 0;
    switch (rules_.handicap_bonus) {
        case HandicapBonus::PerStone: return handicap_;
        case HandicapBonus::PerStoneAfterFirst: return std::max(handicap_ - 1, 0);
        case HandicapBonus::None: break;
    }
    return 0;
}

}  // namespace hayago
