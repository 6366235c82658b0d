#pragma once

#include <vector>

#include "playout/network/inputs.hpp"

namespace hayago::playout {

/// The network's answer, for the side to move. Points are in the order of the inputs.
struct NetworkOutputs {
    std::vector<float> logits;  ///< Of a move on each point, whether or not it is legal.
    float pass_logit = 0;
    float win_rate = 0;
    float lead = 0;
    std::vector<float> ownership;

    friend bool operator==(const NetworkOutputs&, const NetworkOutputs&) = default;
};

/// Runs a network. It serves one board size, on one thread.
class Inference {
public:
    virtual ~Inference() = default;
    /// The result lasts until the next call.
    virtual const NetworkOutputs& run(const NetworkInputs& inputs) = 0;
};

}  // namespace hayago::playout
