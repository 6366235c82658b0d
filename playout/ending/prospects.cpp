#include "playout/ending/prospects.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hayago/benson.hpp>

#include "playout/ending/stones.hpp"
#include "playout/ownership.hpp"

namespace hayago::playout {
namespace {

constexpr float kSecureSurvival = 0.7F;
constexpr float kDeadSurvival = -0.1F;  // A chain whose fate hangs on the next move stays.
constexpr float kOftenShared = 0.3F;
/// What moving first must add to a point's ownership, beyond three standard errors, to matter.
constexpr float kWorthAMove = 0.03F;

}  // namespace

bool Prospect::is_secure() const {
    return is_pass_alive || (survival >= kSecureSurvival && !is_in_standoff);
}

Prospects::Prospects(const Board& board, Suicide suicide, int playouts, Settings settings)
    : chain_index_{board.size(), kNoChain},
      ownership_{board.size()},
      neutrality_{board.size()},
      at_stake_{board.size()} {
    for (Chain& chain : board.chains()) {
        for (const Point stone : chain.stones) {
            chain_index_[stone] = static_cast<int>(chains_.size());
        }
        chains_.push_back({.chain = std::move(chain)});
    }
    settings.seed = 1;
    settings.policy = Policy::Learned;
    play_out(Board{board.grid()}, playouts, settings);  // The copy has no ko.
    apply_benson(board, Color::Black, suicide);
    apply_benson(board, Color::White, suicide);

    for (Prospect& prospect : chains_) {
        const Chain& chain = prospect.chain;
        prospect.survival = sign_for(chain.color) * mean_over(chain.stones, ownership_);
        prospect.is_dead = prospect.survival < kDeadSurvival;
        prospect.is_in_standoff =
            std::ranges::any_of(chain.liberties, [&](Point point) { return stays_shared(point); });
    }
}

void Prospects::play_out(const Board& board, int playouts, const Settings& settings) {
    const std::vector<Point> points = size().points();
    const int each = std::max(playouts / 2, 1);
    Grid<float> first_move_gain{size()};
    for (const Color first : {Color::Black, Color::White}) {
        sample_endings(board, first, each, settings, [&](const Grid<std::int8_t>& ending) {
            for (const Point point : points) {
                ownership_[point] += static_cast<float>(ending[point]);
                first_move_gain[point] += sign_for(first) * static_cast<float>(ending[point]);
                neutrality_[point] += ending[point] == 0 ? 1.F : 0.F;
            }
        });
    }
    for (const Point point : points) {
        ownership_[point] /= static_cast<float>(2 * each);
        neutrality_[point] /= static_cast<float>(2 * each);
        const float variance = 1 - ownership_[point] * ownership_[point];
        const float error = std::sqrt(2 * variance / static_cast<float>(each));
        at_stake_[point] =
            first_move_gain[point] / static_cast<float>(each) > kWorthAMove + 3 * error;
    }
}

void Prospects::apply_benson(const Board& board, Color color, Suicide suicide) {
    const PassAlive proven = pass_alive(board, color, suicide);
    for (const auto* points : {&proven.stones, &proven.territory}) {
        for (const Point point : *points) {
            ownership_[point] = sign_for(color);
            neutrality_[point] = 0;
            at_stake_[point] = false;
            if (Prospect* prospect = at(point)) {
                prospect->is_proven = true;
                prospect->is_pass_alive = prospect->chain.color == color;
            }
        }
    }
}

Prospect* Prospects::at(Point point) {
    return chain_index_[point] == kNoChain ? nullptr : &chains_[chain_index_[point]];
}

const Prospect* Prospects::at(Point point) const {
    return chain_index_[point] == kNoChain ? nullptr : &chains_[chain_index_[point]];
}

std::vector<const Prospect*> Prospects::around(std::span<const Point> points) const {
    std::vector<const Prospect*> found;
    for (const Point point : points) {
        for (const Point neighbor : size().neighbors(point)) {
            const Prospect* prospect = at(neighbor);
            if (prospect != nullptr && std::ranges::count(found, prospect) == 0) {
                found.push_back(prospect);
            }
        }
    }
    return found;
}

bool Prospects::stays_shared(Point point) const { return neutrality_[point] >= kOftenShared; }

Grid<std::optional<Color>> Prospects::living_stones() const {
    Grid<std::optional<Color>> living{size()};
    for (const Prospect& prospect : chains_) {
        if (prospect.is_dead) continue;
        for (const Point stone : prospect.chain.stones) living[stone] = prospect.chain.color;
    }
    return living;
}

}  // namespace hayago::playout
