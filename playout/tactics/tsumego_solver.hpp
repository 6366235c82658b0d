#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>

#include "playout/tactics/tsumego.hpp"

namespace hayago::playout {

enum class Fate : std::uint8_t { Captured, Safe, Unknown };

/// Reads out whether a tsumego's target can be captured, and remembers what it has read.
///
/// Endless play saves the target, so a chain in seki is safe. So are a few stones that can be taken
/// only at the price of the exposed chain.
class TsumegoSolver {
public:
    using Nodes = Tsumego::Nodes;
    using Turn = Tsumego::Turn;

    /// `ko_winner` may retake any ko at once. With none there are no ko threats, as in the Japanese
    /// rules' test of life and death, and bent four in the corner dies.
    explicit TsumegoSolver(const Tsumego& tsumego, std::optional<Role> ko_winner = {})
        : tsumego_{tsumego}, ko_winner_{ko_winner} {}

    /// Takes the new positions that it visits off `budget`.
    [[nodiscard]] Fate read(Turn turn, int& budget);
    /// How the side to move won a position that has been read. Zero for a pass.
    [[nodiscard]] Nodes winning_move(const Turn& turn) const;
    /// Whether the fight is over, as can be seen without reading.
    [[nodiscard]] Fate at_a_glance(const Turn& turn) const;

private:
    struct Finding {
        Nodes winning_move = 0;
        bool is_captured = false;
        bool was_consulted = false;
    };

    [[nodiscard]] std::uint64_t key_of(const Turn& turn) const;
    [[nodiscard]] Nodes banned_in(const Turn& turn) const;
    [[nodiscard]] bool is_target_taken(const Turn& turn) const;
    [[nodiscard]] bool is_captured(const Turn& turn, int depth);
    [[nodiscard]] std::optional<Nodes> find_winning_move(const Turn& turn, int depth);
    [[nodiscard]] bool is_avenged(const Turn& turn);

    Tsumego tsumego_;
    std::optional<Role> ko_winner_;
    int budget_ = 0;
    std::unordered_map<std::uint64_t, Finding> known_;
    bool has_misled_ = false;
    std::unique_ptr<TsumegoSolver> avenger_;
};

}  // namespace hayago::playout
