// One kernel. The build compiles this file once for each instruction set.

#include "playout/kernel/kernel.hpp"

#include "playout/abreast/simulator.hpp"
#include "playout/kernel/vector_lanes.hpp"
#include "playout/kernel/vector_words.hpp"
#include "playout/policy/interleaved_simulator.hpp"
#include "playout/policy/learned_policy.hpp"
#include "playout/policy/learned_policy_observer.hpp"
#include "playout/policy/uniform_policy.hpp"
#include "playout/prior/board_surveyor.hpp"
#include "playout/search/rave_policy.hpp"

namespace hayago::playout::HAYAGO_KERNEL {
namespace {

template <class Bits>
using UniformSimulator = InterleavedSimulator<UniformPolicy<Bits>>;
template <class Bits>
using LearnedSimulator = InterleavedSimulator<LearnedPolicy<Bits>>;
template <class Bits>
using VectorRavePolicy = RavePolicy<Bits::kSide, VectorLanes>;

/// Picks the size class, once and outside every hot loop.
template <class Interface, template <class> class Concrete, class... Args>
std::unique_ptr<Interface> make_for(Size size, Args... args) {
    switch (Layout::holding(size).side) {
        case 9: return std::make_unique<Concrete<VectorBitboard<9>>>(size, args...);
        case 13: return std::make_unique<Concrete<VectorBitboard<13>>>(size, args...);
        case 19: return std::make_unique<Concrete<VectorBitboard<19>>>(size, args...);
        default: return std::make_unique<Concrete<VectorBitboard<25>>>(size, args...);
    }
}

std::unique_ptr<Simulator> make_uniform_simulator(Size size, std::uint64_t seed) {
    if (Layout::holding(size).side > 9) return make_for<Simulator, UniformSimulator>(size, seed);
    return std::make_unique<AbreastSimulator<VectorBitboard<9>, VectorLanes>>(size, seed);
}

}  // namespace

extern const Kernel kKernel;
constinit const Kernel kKernel{
    .uniform_simulator = make_uniform_simulator,
    .incremental_simulator = make_for<Simulator, UniformSimulator, std::uint64_t>,
    .learned_simulator = make_for<Simulator, LearnedSimulator, std::uint64_t, const PolicyTable&>,
    .policy_observer = make_for<PolicyObserver, LearnedPolicyObserver, const PolicyTable&>,
    .surveyor = make_for<Surveyor, BoardSurveyor>,
    .tree_policy = make_for<TreePolicy, VectorRavePolicy, const Tuning&>,
};

}  // namespace hayago::playout::HAYAGO_KERNEL
