#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace hayago::playout {

/// An instruction set that the hot loops are compiled for. All of them play the same games.
enum class KernelName : std::uint8_t { Portable, Avx2, Avx512 };

/// The kernels that this processor can run, slowest first.
[[nodiscard]] std::vector<KernelName> available_kernels();
[[nodiscard]] KernelName best_kernel();
/// "portable", "avx2" or "avx512".
[[nodiscard]] std::string_view to_string(KernelName kernel);

}  // namespace hayago::playout
