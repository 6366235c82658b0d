#include "playout/tuning.hpp"

#include <array>

namespace hayago::playout {

std::span<const Tunable> tunables() {
    static constexpr std::array kTunables{
        Tunable{"expand_visits", &Tuning::expand_visits, 1, 1000},
        Tunable{"widen_visits", &Tuning::widen_visits, 1, 1e6},
        Tunable{"rave_visits", &Tuning::rave_visits, 1, 1e6},
        Tunable{"rave_early", &Tuning::rave_early, 0, 8},
        Tunable{"prior_wins", &Tuning::prior_wins, 0, 1e4},
        Tunable{"exploration", &Tuning::exploration, 0, 10},
        Tunable{"prior_power", &Tuning::prior_power, 0, 4},
        Tunable{"score_weight", &Tuning::score_weight, 0, 1},
        Tunable{"shape_power", &Tuning::shape_power, 0, 4},
        Tunable{"answer_boost", &Tuning::answer_boost, 0.01F, 100},
        Tunable{"tactic_boost", &Tuning::tactic_boost, 0, 100},
    };
    return kTunables;
}

}  // namespace hayago::playout
