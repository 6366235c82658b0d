// How a game ends: two passes, marking, agreement and the score, or resignation.

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <hayago/game.hpp>

namespace hayago {

std::optional<Color> Game::button_holder() const {
    if (!rules_.has_button()) return std::nullopt;
    const auto pass = std::ranges::find_if(moves_, &Move::is_pass);
    return pass == moves_.end() ? std::nullopt : std::optional{pass->color};
}

bool Game::offers_end(std::size_t index) const {
    if (index >= moves_.size() || !moves_[index].is_pass()) return false;
    return !rules_.has_button() || std::ranges::any_of(moves().first(index), &Move::is_pass);
}

bool Game::both_passed() const {
    const std::size_t resumed_at = resumptions_.empty() ? 0 : resumptions_.back();
    if (moves_.size() < resumed_at + 2) return false;
    const Move last = moves_.back();
    if (rules_.pass_stones && last.color != Color::White) return false;
    const std::size_t before = moves_.size() - 2;
    return last.is_pass() && moves_[before].color != last.color && offers_end(before);
}

void Game::settle_phase() {
    if (both_passed()) phase_ = rules_.dead_stones_stay ? Phase::Scored : Phase::Marking;
}

void Game::reopen() {
    phase_ = Phase::Playing;
    marks_ = Grid<Mark>{size()};
    agreed_ = {};
    cleared_.reset();
}

void Game::resign(Color color) {
    if (result()) throw std::logic_error{"the game is already over"};
    reopen();
    phase_ = Phase::Resigned;
    resigned_ = color;
}

void Game::require_marking() const {
    if (phase_ == Phase::Playing) throw std::logic_error{"both players must pass first"};
    if (phase_ != Phase::Marking) throw std::logic_error{"the game is already over"};
}

void Game::paint_chain(Grid<Mark>& marks, Point stone, Mark mark) const {
    const std::optional<Chain> chain = board_.chain_at(stone);
    if (!chain) throw std::invalid_argument{"there is no stone on " + to_string(stone)};
    for (const Point point : chain->stones) marks[point] = mark;
}

void Game::replace_marks(Grid<Mark> marks) {
    if (marks != marks_) agreed_ = {};
    marks_ = std::move(marks);
}

void Game::mark_chain(Point stone, Mark mark) {
    require_marking();
    Grid<Mark> marks = marks_;
    paint_chain(marks, stone, mark);
    replace_marks(std::move(marks));
}

void Game::mark_dead(Point stone) { mark_chain(stone, Mark::Dead); }
void Game::mark_seki(Point stone) { mark_chain(stone, Mark::Seki); }
void Game::unmark(Point stone) { mark_chain(stone, Mark::Alive); }

void Game::set_marks(const Marks& marks) {
    require_marking();
    Grid<Mark> painted{size()};
    for (const Point stone : marks.seki) paint_chain(painted, stone, Mark::Seki);
    for (const Point stone : marks.dead) paint_chain(painted, stone, Mark::Dead);
    replace_marks(std::move(painted));
}

void Game::agree(Color color) {
    require_marking();
    agreed_[color] = true;
    if (!agreed_[opponent(color)]) return;

    Grid<std::optional<Color>> living = board_.grid();
    for (const Point stone : marks().dead) living[stone].reset();
    cleared_.emplace(living);
    phase_ = Phase::Scored;
}

void Game::resume() {
    require_marking();
    resumptions_.push_back(moves_.size());
    reopen();
}

Marks Game::marks() const {
    Marks marks;
    for (const Point point : size().points()) {
        if (marks_[point] == Mark::Dead) marks.dead.push_back(point);
        if (marks_[point] == Mark::Seki) marks.seki.push_back(point);
    }
    return marks;
}

bool Game::has_agreed(Color color) const { return agreed_[color]; }

int Game::prisoners(Color captor) const {
    if (!cleared_) return prisoners_[captor];
    const Color captive = opponent(captor);
    const std::size_t dead = board_.stones(captive).size() - cleared_->stones(captive).size();
    return prisoners_[captor] + static_cast<int>(dead);
}

Score Game::score() const { return count(*this, marks()); }

std::optional<std::string> Game::result() const {
    if (phase_ == Phase::Scored) return to_string(score());
    if (phase_ == Phase::Resigned) return resigned_ == Color::Black ? "W+R" : "B+R";
    return std::nullopt;
}

}  // namespace hayago
