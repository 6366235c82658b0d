#pragma once

// KataGo's networks, by the facts of its file format. docs/katago.md gives the limits.

#include <memory>
#include <string>
#include <vector>

#include "playout/core/recent.hpp"
#include "playout/katago/scanner.hpp"
#include "playout/tensor/program.hpp"

namespace hayago::playout::katago {

inline constexpr int kPlanes = 22;
inline constexpr int kGlobals = 19;
inline constexpr int kHumanFacts = 192;

// What a model's steps start from.
inline constexpr tensor::Slot kPlanesSlot{0};
inline constexpr tensor::Slot kGlobalsSlot{1};
inline constexpr tensor::Slot kHumanSlot{2};
// What they leave.
inline constexpr tensor::Slot kPolicySlot{3};
inline constexpr tensor::Slot kPassSlot{4};
inline constexpr tensor::Slot kResultSlot{5};
inline constexpr tensor::Slot kScoreSlot{6};
inline constexpr tensor::Slot kOwnershipSlot{7};

/// What the heads give, for the side to move. Points are in reading order.
struct Outputs {
    struct Logits {
        float usual = 0;
        float optimistic = 0;  ///< Of the moves that turn out better than they look.

        [[nodiscard]] float blend(float optimism) const {
            return usual + optimism * (optimistic - usual);
        }
    };

    std::vector<Logits> moves;  ///< The pass comes last.
    std::vector<float> ownership;
    float win = 0;
    float loss = 0;
    float no_result = 0;
    float lead = 0;             ///< The komi that would make the game even.
    float score = 0;            ///< The mean of its own games from here.
    float score_deviation = 0;  ///< About that mean.
    /// How wrong it expects to be shown in a few moves, from -1 to 1 and in points. From version 9.
    float result_error = 0;
    float score_error = 0;
};

struct Model {
    /// What the score head's numbers are multiplied by.
    struct Units {
        float score = 20;
        float deviation = 20;
        float lead = 20;
        float result_error = 0.25F;
        float score_error = 30;
    };

    std::string name;
    int version = 0;
    bool imitates_people = false;       ///< It takes kHumanFacts.
    bool fears_suicide_always = false;  ///< In telling what is pass-alive, whatever the rules.
    bool has_optimism = false;
    Units units;

    tensor::Arena weights;
    std::vector<tensor::Step> steps;
    /// The multiplications of an evaluation: for each point, and for each pair of points.
    double products_for_point = 0;
    double products_for_pair = 0;

    /// By the key of their inputs, for every thread and player of the process.
    std::unique_ptr<Recent<Outputs>> answers = std::make_unique<Recent<Outputs>>(4096);
};

/// Throws std::runtime_error, saying what is wrong, unless the file is whole and sound.
[[nodiscard]] Model read_model(Scanner& file);

}  // namespace hayago::playout::katago
