#include "playout/network/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hayago::playout {
namespace {

constexpr std::uint8_t kFull = NetworkInputs::kFull;

/// `count` as a share of `most`.
std::uint8_t graded(int count, int most) {
    return static_cast<std::uint8_t>(kFull * std::clamp(count, 0, most) / most);
}

std::uint8_t flag(bool is_set) { return is_set ? kFull : 0; }

/// Any stones at all count for much, and more for a little more.
std::uint8_t stone_count(int stones) { return stones == 0 ? 0 : graded(stones + 5, 12); }

std::uint8_t byte_for(float share) {
    return static_cast<std::uint8_t>(std::max(share, 0.F) * (kFull + 0.999F));
}

Plane operator+(Plane plane, int steps) {
    return static_cast<Plane>(static_cast<int>(plane) + steps);
}

/// Without a seki, margins in area come in steps of two. This is 1 if the closest of them wins by
/// half a point, -1 if it loses by half, and 0 if neither side is favored.
float parity_of(Count count, Size size) {
    if (count.is_territory) return 0;
    const float phase = (count.bonus + static_cast<float>(size.area())) / 2 + 0.25F;
    return 1 - 4 * std::abs(phase - std::floor(phase) - 0.5F);
}

}  // namespace

InputReader::InputReader(Size size, std::unique_ptr<Simulator> simulator,
                         std::unique_ptr<BoardReader> board, const PriorWeights& prior)
    : size_{size},
      simulator_{std::move(simulator)},
      board_{std::move(board)},
      prior_{prior},
      views_(size.width == size.height ? kSymmetries : kSymmetries / 2),
      view_{views_.data()} {
    const Point far_corner{size.width - 1, size.height - 1};
    for (const Point point : size.points()) {
        for (int symmetry = 0; symmetry < std::ssize(views_); ++symmetry) {
            // In half points from the center, which may lie between lines.
            const Point turned = transformed(
                {2 * point.col - far_corner.col, 2 * point.row - far_corner.row}, symmetry);
            const Cell cell = Layout::holding(size).cell(
                {(turned.col + far_corner.col) / 2, (turned.row + far_corner.row) / 2});
            views_[symmetry].indices[cell] = static_cast<std::int16_t>(blank_.size());
            views_[symmetry].cells.push_back(cell);
        }
        const int line = std::min(
            {point.col, point.row, far_corner.col - point.col, far_corner.row - point.row});
        NetworkInputs::Planes& planes = blank_.emplace_back();
        planes[Plane::OnBoard] = kFull;
        planes[Plane::Illegal] = kFull;
        planes[Plane::NearEdge] = graded(4 - line, 4);
    }
}

void InputReader::set_root(const Position& root) {
    first_to_move_ = root.to_move;
    simulator_->set_root(root);
    board_->set_root(root);
}

void InputReader::set_symmetry(int symmetry) { view_ = &views_[symmetry % views_.size()]; }

const NetworkInputs& InputReader::read(std::span<const Cell> line, Count count, int playouts,
                                       float unseen) {
    board_->go_to(line);
    prior_.rate(*board_, moves_, &tactics_);
    inputs_.points = blank_;
    read_stones();
    read_moves();
    const float margin = playouts > 0 ? read_playouts(line, playouts) : 0;

    const auto area = static_cast<float>(size_.area());
    const float side = std::sqrt(area);
    inputs_.bonus = bounded_bonus(count, size_);
    inputs_.unseen = unseen;
    const float seen = inputs_.bonus - unseen;
    inputs_.scalars = {std::tanh((margin + seen) / (3 * side)),
                       std::tanh(seen / (3 * side)),
                       count.is_territory ? 1.F : 0.F,
                       parity_of({inputs_.bonus, count.is_territory}, size_),
                       playouts > 0 ? 1 / std::sqrt(static_cast<float>(playouts)) : 0,
                       std::min(side, 19.F) / 6 - 2,
                       3 * static_cast<float>(prior_.facts().stones.size()) / area - 1,
                       std::sqrt(moves_.back().probability)};
    return inputs_;
}

void InputReader::read_stones() {
    const BoardFacts& facts = prior_.facts();
    for (const auto [cell, ours, liberties] : facts.stones) {
        NetworkInputs::Planes& planes = planes_at(cell);
        planes[Plane::Illegal] = 0;
        planes[ours ? Plane::OurStone : Plane::TheirStone] = kFull;
        planes[ours ? Plane::OurLiberties : Plane::TheirLiberties] = graded(liberties, 10);
        if (liberties > 3) continue;
        planes[(ours ? Plane::OursInAtari : Plane::TheirsInAtari) + (liberties - 1)] = kFull;
    }
    constexpr std::array kByAge{Plane::LastMove, Plane::SecondLastMove, Plane::ThirdLastMove,
                                Plane::FourthLastMove};
    for (std::size_t age = 0; age < kByAge.size(); ++age) {
        const Cell cell = facts.recent.cells[age];
        if (!cell.is_none()) planes_at(cell)[kByAge[age]] = kFull;
    }
}

void InputReader::read_moves() {
    for (std::size_t i = 0; i < tactics_.size(); ++i) {
        const auto [cell, prior] = moves_[i];
        const MoveTactics& move = tactics_[i];
        NetworkInputs::Planes& planes = planes_at(cell);
        planes[Plane::Illegal] = 0;
        planes[Plane::LogPrior] = byte_for(1 + std::log(prior) / NetworkInputs::kLogPriorRange);
        planes[Plane::RootOfPrior] = byte_for(std::sqrt(prior));
        planes[Plane::VitalPoint] = flag(move.vital_point);
        planes[Plane::NearOurStones] = graded(BoardFacts::kFar - move.our_distance, 4);
        planes[Plane::NearTheirStones] = graded(BoardFacts::kFar - move.their_distance, 4);
        if (move.size == 0) continue;  // It touches no stone.
        planes[Plane::Traps] = flag(move.traps);
        planes[Plane::Laddered] = flag(move.laddered);
        planes[Plane::EscapesLadder] = flag(move.was_in_danger);
        planes[Plane::Captures] = stone_count(move.captured);
        planes[Plane::Rescues] = stone_count(move.rescued);
        planes[Plane::SelfAtari] = stone_count(move.liberties == 1 ? move.size : 0);
        planes[Plane::OurShortageOfLiberties] = graded(4 - move.liberties, 4);
        planes[Plane::TheirShortageOfLiberties] = graded(4 - move.enemy_liberties, 4);
    }
}

float InputReader::read_playouts(std::span<const Cell> line, int count) {
    playouts_.resize(count);
    for (Playout& playout : playouts_) {
        playout.start_with(line);
        playout.wants_owners = true;
    }
    simulator_->run(playouts_);

    const int sign = (first_to_move_ == Color::Black) == (line.size() % 2 == 0) ? 1 : -1;
    const float share = static_cast<float>(sign) / static_cast<float>(count);
    int margin = 0;
    for (const Cell cell : cells()) {
        int owned = 0;
        for (const Playout& playout : playouts_) owned += playout.owners[cell];
        planes_at(cell)[Plane::OursInPlayouts] = byte_for(share * static_cast<float>(owned));
        planes_at(cell)[Plane::TheirsInPlayouts] = byte_for(-share * static_cast<float>(owned));
        margin += owned;
    }
    return share * static_cast<float>(margin);
}

}  // namespace hayago::playout
