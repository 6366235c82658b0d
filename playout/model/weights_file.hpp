#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "playout/model/weights.hpp"

// The format is described in docs/training.md.
namespace hayago::playout {

inline constexpr std::size_t kMaxWeightsBytes = std::size_t{4} << 20U;

[[nodiscard]] std::string encode(const Weights& weights);
/// Throws std::runtime_error, saying what is wrong, unless `bytes` is a whole and sound file.
[[nodiscard]] Weights decode_weights(std::string_view bytes);

/// Throws std::runtime_error, naming the file.
[[nodiscard]] std::shared_ptr<const Weights> load_weights(const std::filesystem::path& path);
/// The weights that were compiled in.
[[nodiscard]] std::shared_ptr<const Weights> built_in_weights();

}  // namespace hayago::playout
