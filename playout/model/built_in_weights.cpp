#include <cstdint>

#include "playout/model/weights_file.hpp"

#if defined(__APPLE__)
#define HAYAGO_CONSTANT_SECTION ".const_data\n"
#elif defined(_WIN32)
#define HAYAGO_CONSTANT_SECTION ".section .rdata,\"dr\"\n"
#else
#define HAYAGO_CONSTANT_SECTION ".section .rodata\n"
#endif

// The assembler takes in megabytes at once, where a compiler would labour over an array.
// The labels are global because on AArch64 local ones would both resolve to the section's start.
asm(HAYAGO_CONSTANT_SECTION
    ".globl hayago_weights_size, hayago_weights\n"
    ".balign 4\n"
    "hayago_weights_size: .long hayago_weights_end - hayago_weights\n"
    "hayago_weights: .incbin \"" HAYAGO_WEIGHTS_FILE
    "\"\n"
    "hayago_weights_end:\n"
    ".text\n");

namespace hayago::playout {

extern const std::uint32_t kWeightsSize asm("hayago_weights_size");
extern const char kWeightsBytes[] asm("hayago_weights");  // NOLINT(modernize-avoid-c-arrays)

std::shared_ptr<const Weights> built_in_weights() {
    static const auto kWeights =
        std::make_shared<const Weights>(decode_weights({kWeightsBytes, kWeightsSize}));
    return kWeights;
}

}  // namespace hayago::playout
