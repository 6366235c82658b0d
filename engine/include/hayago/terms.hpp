#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hayago/game.hpp>

// What a game is played under. Every record and client leaves some of it out, and this is the one
// place that fills it in.
namespace hayago {

struct Terms {
    Rules rules{};
    double komi = rules.default_komi();
    int handicap = 0;
    /// What nobody said, each in ASCII and with its reason: "komi 0.5, as usual with a handicap".
    std::vector<std::string> assumed{};

    /// Compares what is in force, not how it came to be.
    friend bool operator==(const Terms& left, const Terms& right) {
        return left.rules == right.rules && left.komi == right.komi &&
               left.handicap == right.handicap;
    }
};

/// What a record, a client or a person has said of a game.
struct StatedTerms {
    std::optional<Rules> rules{};
    std::optional<double> komi{};
    std::optional<int> handicap{};  ///< One stone is a game in which Black only moves first.
};

/// The handicap that the start of a game shows: Black's stones on a board with none of White's,
/// and Black's moves up to White's first stone. Nothing comes of fewer than two, or of a position
/// that is being entered stone by stone.
[[nodiscard]] int handicap_shown(const Board& start, std::span<const Move> moves);

/// Unless they are stated, the rules are Chinese, the handicap is the one shown, and komi is that
/// of the rules, or 0.5 with a handicap.
[[nodiscard]] Terms settle_terms(const StatedTerms& stated, const Board& start,
                                 std::span<const Move> moves = {});

/// Throws std::invalid_argument for a komi or handicap that no game could have.
void set_terms(Game& game, const Terms& terms);

/// Such as "Japanese rules, komi 0.5, handicap 4".
[[nodiscard]] std::string to_string(const Terms& terms);
/// Such as "Assumed: komi 0.5, as usual with a handicap.", or nothing.
[[nodiscard]] std::string assumptions(const Terms& terms);

}  // namespace hayago
