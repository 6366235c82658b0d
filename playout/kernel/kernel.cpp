// One kernel. The build compiles this file once for each instruction set.

#include "playout/kernel/kernel.hpp"

#include "playout/core/vector_lanes.hpp"
#include "playout/core/vector_words.hpp"
#include "playout/prior/bitboard_reader.hpp"
#include "playout/rollout/interleaved_simulator.hpp"
#include "playout/rollout/learned_policy.hpp"
#include "playout/rollout/simd_simulator.hpp"
#include "playout/rollout/uniform_policy.hpp"

namespace hayago::playout::HAYAGO_KERNEL {
namespace {

template <class Bits>
using UniformSimulator = InterleavedSimulator<UniformPolicy<Bits>>;
template <class Bits>
using LearnedSimulator = InterleavedSimulator<LearnedPolicy<Bits>>;

std::unique_ptr<Simulator> make_uniform_simulator(Size size, std::uint64_t seed) {
    if (Layout::holding(size).side > 9) return make_for<Simulator, UniformSimulator>(size, seed);
    return std::make_unique<SimdSimulator<VectorBitboard<9>, VectorLanes>>(size, seed);
}

}  // namespace

extern const Kernel kKernel;
[[gnu::used]] constinit const Kernel kKernel{
    .uniform_simulator = make_uniform_simulator,
    .incremental_simulator = make_for<Simulator, UniformSimulator, std::uint64_t>,
    .learned_simulator = make_for<Simulator, LearnedSimulator, std::uint64_t, const PolicyTable&>,
    .policy_observer = make_for<PolicyObserver, LearnedPolicyObserver, const PolicyTable&>,
    .board_reader = make_for<BoardReader, BitboardReader>,
};

}  // namespace hayago::playout::HAYAGO_KERNEL
