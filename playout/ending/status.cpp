#include "playout/ending/status.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <hayago/benson.hpp>

#include "playout/ownership.hpp"

namespace hayago::playout {
namespace {

constexpr int kStatusPlayouts = 1000;
constexpr float kDeadOwnership = -0.33F;
constexpr float kAliveOwnership = 0.6F;
constexpr float kNeutralOwnership = 0.3F;

float sign_for(Color color) { return color == Color::Black ? 1.0F : -1.0F; }

Grid<float> ownership_of(const Game& game, Settings settings, Effort effort) {
    settings.seed = 1;
    const Board stones{game.board().grid()};  // Without the ko.
    Grid<float> ownership = estimate_ownership(
        stones, effort == Effort::Full ? kStatusPlayouts : kStatusPlayouts / 16, settings);
    const Suicide suicide = game.rules().suicide ? Suicide::Allowed : Suicide::Forbidden;
    for (const Color color : {Color::Black, Color::White}) {
        const PassAlive proven = pass_alive(stones, color, suicide);
        for (const Point point : proven.stones) ownership[point] = sign_for(color);
        for (const Point point : proven.territory) ownership[point] = sign_for(color);
    }
    return ownership;
}

Status status_of(const Chain& chain, const Grid<float>& ownership) {
    float sum = 0;
    for (const Point stone : chain.stones) sum += ownership[stone];
    const float own = sign_for(chain.color) * sum / static_cast<float>(chain.stones.size());
    if (own < kDeadOwnership) return Status::Dead;

    // A chain that lives although few or none of its liberties are its own.
    const auto neutral = std::ranges::count_if(chain.liberties, [&](Point liberty) {
        return std::abs(ownership[liberty]) < kNeutralOwnership;
    });
    const bool in_seki = own > kAliveOwnership && neutral > 0 && chain.liberties.size() == 2;
    return in_seki ? Status::Seki : Status::Alive;
}

double expected_margin(const Game& game, const Grid<float>& ownership) {
    const double area = std::accumulate(ownership.begin(), ownership.end(), 0.0);
    if (game.rules().scoring == Scoring::Area) return area - game.komi() - game.handicap_bonus();
    const auto played = [&](Color color) {
        return static_cast<int>(game.board().stones(color).size()) +
               game.prisoners(opponent(color));
    };
    return area - (played(Color::Black) - played(Color::White)) - game.komi();
}

}  // namespace

Judgment judge(const Game& game, const Settings& settings, Effort effort) {
    Judgment judgment{.ownership = ownership_of(game, settings, effort)};
    Marks& marks = judgment.marks;
    for (const Chain& chain : game.board().chains()) {
        const Status status =
            game.rules().dead_stones_stay ? Status::Alive : status_of(chain, judgment.ownership);
        if (status == Status::Dead) marks.dead.push_back(chain.stones.front());
        if (status == Status::Seki) marks.seki.push_back(chain.stones.front());
        judgment.chains.push_back({.chain = chain, .status = status});
    }
    judgment.score = count(game, marks);
    judgment.expected_margin = expected_margin(game, judgment.ownership);
    return judgment;
}

}  // namespace hayago::playout
