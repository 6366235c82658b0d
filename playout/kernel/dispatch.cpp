#include "playout/kernel/dispatch.hpp"

#include <stdexcept>
#include <string>

#include "playout/kernel/kernel.hpp"

namespace hayago::playout {

void require_kernel(KernelName name) {
    if (name <= best_kernel()) return;
    throw std::invalid_argument("this processor cannot run the " + std::string{to_string(name)} +
                                " kernel");
}

HAYAGO_DISPATCH(Kernel, kernel, kKernel)
HAYAGO_DISPATCH(NetworkKernel, network_kernel, kNetworkKernel)
HAYAGO_DISPATCH(TensorKernel, tensor_kernel, kTensorKernel)

}  // namespace hayago::playout

namespace hayago {

std::vector<KernelName> available_kernels() {
    std::vector<KernelName> kernels{KernelName::Portable};
#ifdef HAYAGO_X86_KERNELS
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt") ||
        !__builtin_cpu_supports("fma")) {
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
