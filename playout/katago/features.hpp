#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_set>
#include <vector>

#include <hayago/game.hpp>

#include "playout/katago/ladders.hpp"
#include "playout/katago/model.hpp"

namespace hayago::playout::katago {

/// A position as KataGo's networks are shown it, from the mover's side.
struct Features {
    Color mover = Color::Black;
    std::array<Points, kPlanes> planes;
    std::array<float, kGlobals> globals{};
    bool may_have_no_result = false;
    Points moves;  ///< Those that simple ko allows, suicides aside.

    [[nodiscard]] std::uint64_t key() const;
};

/// What the game's rules and moves do not say.
struct Handicaps {
    float komi = 0;       ///< All that is added to the mover's area.
    float advantage = 0;  ///< The mover's, in doublings of playouts.
};

/// Reads the positions at the ends of lines from one root.
class FeatureReader {
public:
    explicit FeatureReader(const Model& model)
        : fears_suicide_always_{model.fears_suicide_always}, ladders_{1024} {}

    void set_root(const Game& game, Color to_move);
    /// `line` is in the layout of the board's size class.
    [[nodiscard]] Features read(std::span<const Cell> line, Handicaps handicaps);

private:
    struct Played {
        Color color;
        Cell cell;
        bool offers_end;
    };

    [[nodiscard]] std::uint64_t situation(std::uint64_t hash, Color to_move) const;
    void play_line(std::span<const Cell> line);
    void add_stones(Features& features) const;
    void add_bans(Features& features) const;
    [[nodiscard]] std::size_t add_history(Features& features) const;
    [[nodiscard]] Ladders ladders_of(const Stones& stones);
    void add_rules(Features& features, Handicaps handicaps) const;

    bool fears_suicide_always_;
    Recent<Ladders> ladders_;  ///< The boards before a position have most often been read already.
    Size size_;
    Rules rules_;
    Color root_mover_ = Color::Black;
    bool root_has_button_ = false;
    std::unordered_set<std::uint64_t> seen_;

    // Up to the root, and then on to the end of the line.
    std::vector<Played> moves_;
    std::vector<Stones> boards_;  ///< From two before the root.
    std::size_t root_moves_ = 0;
    std::vector<std::uint64_t> seen_on_line_;
    bool has_button_ = false;  ///< For the taking.
};

}  // namespace hayago::playout::katago
