#include "playout/player/imitation.hpp"

#include <algorithm>
#include <numeric>

#include "playout/player/searches.hpp"
#include "playout/player/skill.hpp"

namespace hayago::playout {
namespace {

Rank nearest_rank(int below_ten_dan) {
    const int dan = 10 - below_ten_dan;
    return dan > 0 ? Rank::dan(std::min(dan, Rank::kStrongestDan))
                   : Rank::kyu(std::min(1 - dan, Rank::kWeakestKyu));
}

Glance policy_at_rank(const Game& game, Color mover, Rank rank, Settings settings) {
    settings = with_own_network(settings);
    settings.threads = 1;
    settings.use_network = true;
    const Skill skill = skill_at_rank(rank, evaluation_for(settings, game.size()));
    Task task{.to_move = mover};
    skill.restrain(task);
    Search search = make_search(settings);
    search.run(game, task, [] { return true; });

    const Snapshot snapshot = search.snapshot();
    const std::vector<double> odds = skill.odds(snapshot);
    const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
    Glance found{.policy = Grid<std::optional<double>>{game.size()}};
    for (std::size_t i = 0; i < odds.size(); ++i) {
        const std::optional<Point> point = snapshot.candidates[i].move.point;
        (point ? found.policy[*point].emplace() : found.pass) = odds[i] / total;
    }
    return found;
}

}  // namespace

Imitation::Imitation(const Game& game, Color mover, const HumanProfile& profile,
                     const Settings& settings)
    : network_{settings.human_network} {
    if (network_) {
        glancer_.emplace(*network_, game, GlanceQuery{.color = mover, .profile = profile},
                         settings.kernel);
    } else {
        const int rank = mover == Color::Black ? profile.black_rank : profile.white_rank;
        found_ = policy_at_rank(game, mover, nearest_rank(rank), settings);
    }
}

bool Imitation::advance() {
    if (glancer_ && glancer_->advance()) {
        found_ = glancer_->result();
        glancer_.reset();
    }
    return is_known();
}

void Imitation::add_to(Snapshot& snapshot) const {
    if (!is_known()) return;
    for (std::vector<Candidate>* moves : {&snapshot.candidates, &snapshot.avoided}) {
        for (Candidate& candidate : *moves) {
            const std::optional<Point> point = candidate.move.point;
            candidate.human_prior = point ? found_.policy[*point].value_or(0) : found_.pass;
        }
    }
}

}  // namespace hayago::playout
