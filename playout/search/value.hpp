#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>

#include "playout/core/position.hpp"

namespace hayago::playout {

/// Black's share of a game, in halves.
enum class Result : std::int16_t { WhiteWins, Draw, BlackWins };

[[nodiscard]] constexpr float win_rate_of(Result result) { return static_cast<float>(result) / 2; }

/// `win_rate` is 0, a half or 1.
[[nodiscard]] constexpr Result result_with(float win_rate) {
    return static_cast<Result>(static_cast<int>(2 * win_rate));
}

/// What is known of a position, for Black.
struct Value {
    float win_rate = 0;
    float score = 0;  ///< As Root::score.
    /// By how much the mean utility of its leaves exceeds the utility of those two means. Unlike
    /// that mean, it still holds when the next search counts points from another score.
    float excess = 0;
    float variance = 0;  ///< Of utility.
    float score_variance = 0;
    std::int32_t visits = 0;
    // What has been proved of the result, with best play.
    Result least = Result::WhiteWins;
    Result most = Result::BlackWins;

    [[nodiscard]] float win_rate_for(Color color) const {
        return color == Color::Black ? win_rate : 1 - win_rate;
    }
    /// The win rate that `color` is sure of, and the most that it can hope for.
    [[nodiscard]] float floor_for(Color color) const {
        return color == Color::Black ? win_rate_of(least) : 1 - win_rate_of(most);
    }
    [[nodiscard]] float ceiling_for(Color color) const { return 1 - floor_for(opponent(color)); }
};

/// A Value that any thread may read while one writes. A reader may get parts of two, which differ
/// by a visit.
class SharedValue {
public:
    SharedValue() { store({}); }

    [[nodiscard]] Value load() const {
        std::array<std::uint32_t, kWords> words;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kWords; ++i) {
            words[i] = words_[i].load(std::memory_order_relaxed);
        }
        return std::bit_cast<Value>(words);
    }
    void store(const Value& value) {
        const auto words = std::bit_cast<std::array<std::uint32_t, kWords>>(value);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kWords; ++i) {
            words_[i].store(words[i], std::memory_order_relaxed);
        }
    }

private:
    static constexpr std::size_t kWords = sizeof(Value) / sizeof(std::uint32_t);

    std::array<std::atomic<std::uint32_t>, kWords> words_;
};

/// What the search plays for: the win rate less a half, and a little for points. Those count from
/// the root's own score, so that they matter however the game is going.
struct Utility {
    float usual_score = 0;
    float weight = 0;  ///< The most that points can add.
    float scale = 1;   ///< The gain that adds half of that.

    /// Black's.
    [[nodiscard]] float of(const Value& value) const {
        const float gain = value.score - usual_score;
        return value.win_rate - 0.5F + weight * gain / (std::abs(gain) + scale) + value.excess;
    }
};

}  // namespace hayago::playout
