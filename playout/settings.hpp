#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "playout/kernel/kernel_name.hpp"
#include "playout/tuning.hpp"

namespace hayago::playout {

struct Weights;

enum class Policy : std::uint8_t { Uniform, Learned };

inline constexpr std::array kPolicies{Policy::Learned, Policy::Uniform};

[[nodiscard]] constexpr std::string_view to_string(Policy policy) {
    return policy == Policy::Uniform ? "uniform" : "learned";
}

/// How playouts and searches run.
struct Settings {
    int threads = 1;
    std::uint64_t seed = 1;
    std::size_t memory_mib = 1024;  ///< The cap on the tree.
    Policy policy = Policy::Learned;
    KernelName kernel = best_kernel();
    Tuning tuning{};
    std::shared_ptr<const Weights> weights{};  ///< Null for the ones compiled in.
};

}  // namespace hayago::playout
