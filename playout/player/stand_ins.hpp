#pragma once

#include <cstdint>
#include <optional>

#include "playout/search/search.hpp"

namespace hayago::playout {

/// What makes a search, if not what the settings name.
enum class StandIn : std::uint8_t {
    None,
    OwnNetwork,  ///< For one of KataGo's, at a rank or with too little time.
    Patterns,    ///< With almost no time.
};

/// A player's search, with the quicker ones that may stand in for it.
class Searches {
public:
    /// Throws as a Search does.
    explicit Searches(const Settings& settings);

    /// The search for a task, which it fits to that search. It is the latest from then on.
    Search& take(StandIn stand_in, Size size, Task& task);
    /// The one that the settings name.
    [[nodiscard]] Search& usual() { return usual_; }
    /// Drops every tree.
    void forget();

    // Of the latest.

    [[nodiscard]] const Search& latest() const;
    [[nodiscard]] bool is_slow() const { return evaluation_ == Evaluation::KataGo; }
    /// However soon it is stopped, its answer should be better than a guess.
    [[nodiscard]] std::int64_t fewest_visits() const;
    [[nodiscard]] bool has_barely_begun() const {
        return latest().progress().visits < fewest_visits();
    }

private:
    Settings settings_;
    Search usual_;
    std::optional<Search> own_network_;
    std::optional<Search> patterns_;
    StandIn latest_ = StandIn::None;
    Evaluation evaluation_ = Evaluation::Playouts;
};

}  // namespace hayago::playout
