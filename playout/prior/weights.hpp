#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "playout/core/binary_file.hpp"
#include "playout/prior/prior.hpp"
#include "playout/rollout/policy_table.hpp"

namespace hayago::playout {

/// All that hayago has learned from game records.
struct Weights {
    PolicyWeights policy;
    PriorWeights prior;

    friend bool operator==(const Weights&, const Weights&) = default;
};

/// Described in docs/network.md.
inline constexpr FileFormat kWeightsFormat{
    .name = "weights", .magic = "hayago-w", .version = 1, .most_mebibytes = 4};

[[nodiscard]] std::string encode(const Weights& weights);
/// Throws std::runtime_error, saying what is wrong, unless `bytes` is a whole and sound file.
[[nodiscard]] Weights decode_weights(std::string_view bytes);

/// The weights that were compiled in.
[[nodiscard]] std::shared_ptr<const Weights> built_in_weights();

}  // namespace hayago::playout
