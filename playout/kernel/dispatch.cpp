#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "playout/kernel/kernel.hpp"

namespace hayago::playout {

namespace portable {
extern const Kernel kKernel;
extern const NetworkKernel kNetworkKernel;
}  // namespace portable
namespace avx2 {
extern const Kernel kKernel;
extern const NetworkKernel kNetworkKernel;
}  // namespace avx2
namespace avx512 {
extern const Kernel kKernel;
extern const NetworkKernel kNetworkKernel;
}  // namespace avx512

namespace {

std::pair<const Kernel&, const NetworkKernel&> tables_of(KernelName name) {
    if (name > best_kernel()) {
        throw std::invalid_argument("this processor cannot run the " +
                                    std::string{to_string(name)} + " kernel");
    }
#ifdef HAYAGO_X86_KERNELS
    if (name == KernelName::Avx512) return {avx512::kKernel, avx512::kNetworkKernel};
    if (name == KernelName::Avx2) return {avx2::kKernel, avx2::kNetworkKernel};
#endif
    return {portable::kKernel, portable::kNetworkKernel};
}

}  // namespace

const Kernel& kernel(KernelName name) { return tables_of(name).first; }

const NetworkKernel& network_kernel(KernelName name) { return tables_of(name).second; }

}  // namespace hayago::playout

namespace hayago {

std::vector<KernelName> available_kernels() {
    std::vector<KernelName> kernels{KernelName::Portable};
#ifdef HAYAGO_X86_KERNELS
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
        return kernels;
    }
    kernels.push_back(KernelName::Avx2);
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2") &&
        __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vnni") &&
        __builtin_cpu_supports("avx512bitalg")) {
        kernels.push_back(KernelName::Avx512);
    }
#endif
    return kernels;
}

KernelName best_kernel() { return available_kernels().back(); }

std::string_view to_string(KernelName kernel) {
    constexpr std::array<std::string_view, 3> kNames{"portable", "avx2", "avx512"};
    return kNames.at(static_cast<std::size_t>(kernel));
}

}  // namespace hayago
