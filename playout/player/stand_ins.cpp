#include "playout/player/stand_ins.hpp"

#include <algorithm>

#include "playout/player/searches.hpp"

namespace hayago::playout {
namespace {

/// Its searches are short, and the usual tree keeps its share of the cap meanwhile.
constexpr std::size_t kMebibytesOfStandIn = 32;

}  // namespace

Searches::Searches(const Settings& settings) : settings_{settings}, usual_{make_search(settings)} {}

Search& Searches::take(StandIn stand_in, Size size, Task& task) {
    Settings settings = settings_;
    if (stand_in != StandIn::None) {
        usual_.stop();
        settings = with_own_network(settings);
        settings.memory_mib = std::min(settings.memory_mib, kMebibytesOfStandIn);
    }
    latest_ = StandIn::None;
    patterns_.reset();
    if (stand_in == StandIn::Patterns) {
        settings.threads = 1;
        settings.use_network = false;
        patterns_ = make_search(settings);
    } else if (stand_in == StandIn::OwnNetwork && !own_network_) {
        own_network_ = make_search(settings);
    }
    latest_ = stand_in;
    evaluation_ = evaluation_for(settings, size);
    // Reading mends what our own network cannot count, and would only blur what these know.
    if (evaluation_ == Evaluation::KataGo) task.reads_fights = false;

    if (stand_in == StandIn::None) return usual_;
    return stand_in == StandIn::OwnNetwork ? *own_network_ : *patterns_;
}

void Searches::forget() {
    latest_ = StandIn::None;
    own_network_.reset();
    patterns_.reset();
    usual_.forget();
}

const Search& Searches::latest() const {
    if (latest_ == StandIn::None) return usual_;
    return latest_ == StandIn::OwnNetwork ? *own_network_ : *patterns_;
}

std::int64_t Searches::fewest_visits() const {
    if (evaluation_ == Evaluation::Playouts) return 32;
    return evaluation_ == Evaluation::Network ? 2 : 1;
}

}  // namespace hayago::playout
