#pragma once

#include <cstdint>
#include <optional>

#include "playout/random.hpp"
#include "playout/search/snapshot.hpp"

namespace hayago::playout {

/// How well to play, from 1 for a beginner to 10 for full strength.
///
/// A lower level reads less and chooses more loosely among the moves that look natural. It is weak
/// all the time, as people are, instead of mixing strong moves with absurd ones.
class Level {
public:
    static constexpr int kWeakest = 1;
    static constexpr int kStrongest = 10;

    constexpr Level() = default;
    /// Throws std::invalid_argument if there is no such level.
    explicit Level(int number);

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] bool is_full_strength() const { return number_ == kStrongest; }
    /// The playouts for one move, given the user's own limit. Empty for no limit.
    [[nodiscard]] std::optional<std::int64_t> playouts(std::optional<std::int64_t> limit) const;
    /// A plausible stone, or null to leave the choice to the search.
    [[nodiscard]] const Candidate* draw(const Snapshot& snapshot, Random& random) const;

private:
    int number_ = kStrongest;
};

}  // namespace hayago::playout
