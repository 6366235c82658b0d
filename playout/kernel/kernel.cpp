// One kernel. The build compiles this file once for each instruction set.

#include "playout/kernel/kernel.hpp"

#include "playout/core/game_lanes.hpp"
#include "playout/core/vector_words.hpp"
#include "playout/prior/bitboard_reader.hpp"
#include "playout/rollout/lane_simulator.hpp"
#include "playout/rollout/learned_policy.hpp"
#include "playout/rollout/policy_simulator.hpp"
#include "playout/rollout/uniform_policy.hpp"

namespace hayago::playout::HAYAGO_KERNEL {
namespace {

template <class Bits>
using UniformSimulator = lanes::LaneSimulator<WidestLanes, Bits>;
template <class Bits>
using IncrementalSimulator = PolicySimulator<UniformPolicy<Bits>>;
template <class Bits>
using LearnedSimulator = PolicySimulator<LearnedPolicy<Bits>>;

}  // namespace

extern const Kernel kKernel;
[[gnu::used]] constinit const Kernel kKernel{
    .uniform_simulator = make_for<Simulator, UniformSimulator, std::uint64_t>,
    .incremental_simulator = make_for<Simulator, IncrementalSimulator, std::uint64_t>,
    .learned_simulator = make_for<Simulator, LearnedSimulator, std::uint64_t, const PolicyTable&>,
    .policy_observer = make_for<PolicyObserver, LearnedPolicyObserver, const PolicyTable&>,
    .board_reader = make_for<BoardReader, BitboardReader>,
};

}  // namespace hayago::playout::HAYAGO_KERNEL
