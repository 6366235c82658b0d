// The build compiles this file once for each instruction set.

#include "playout/kernel/kernel.hpp"
#include "playout/network/int8_inference.hpp"

namespace hayago::playout::HAYAGO_KERNEL {
namespace {

std::unique_ptr<Inference> make_inference(Size size, const OwnNetwork& network) {
    if (tile_side(size) == 3) return std::make_unique<Int8Inference<3>>(size, network);
    return std::make_unique<Int8Inference<4>>(size, network);
}

}  // namespace

extern const NetworkKernel kNetworkKernel;
[[gnu::used]] constinit const NetworkKernel kNetworkKernel{
    .inference = make_inference, .multiply_add_at_peak = multiply_add_at_peak};

}  // namespace hayago::playout::HAYAGO_KERNEL
