#pragma once

#include <cstdint>
#include <memory>

#include <hayago/settings.hpp>

#include "playout/network/inference.hpp"
#include "playout/prior/board_reader.hpp"
#include "playout/rollout/policy_options.hpp"
#include "playout/rollout/simulator.hpp"
#include "playout/tensor/program.hpp"

namespace hayago::playout {

class PolicyTable;
struct OwnNetwork;

/// The vector code of the layers below, compiled for one instruction set. Each object that it makes
/// serves one board size, on one thread.
struct Kernel {
    std::unique_ptr<Simulator> (*uniform_simulator)(Size size, std::uint64_t seed);
    /// The same playouts on the incremental board, which is faster for a few at a time.
    std::unique_ptr<Simulator> (*incremental_simulator)(Size size, std::uint64_t seed);
    /// The table must outlive what is made from it.
    std::unique_ptr<Simulator> (*learned_simulator)(Size size, std::uint64_t seed,
                                                    const PolicyTable& table);
    std::unique_ptr<PolicyObserver> (*policy_observer)(Size size, const PolicyTable& table);
    std::unique_ptr<BoardReader> (*board_reader)(Size size);
};

/// The same for our own network.
struct NetworkKernel {
    /// The network must outlive what is made from it.
    std::unique_ptr<Inference> (*inference)(Size size, const OwnNetwork& network);
    std::int64_t (*multiply_add_at_peak)(int rounds);
};

/// The same for KataGo's networks.
struct TensorKernel {
    std::unique_ptr<tensor::Machine> (*machine)(int width, int height);
};

/// These throw std::invalid_argument if this processor cannot run it.
[[nodiscard]] const Kernel& kernel(KernelName name);
[[nodiscard]] const NetworkKernel& network_kernel(KernelName name);
[[nodiscard]] const TensorKernel& tensor_kernel(KernelName name);

}  // namespace hayago::playout
