// The build compiles this file once for each instruction set.

#include "playout/kernel/kernel.hpp"
#include "playout/tensor/vector_machine.hpp"

namespace hayago::playout::HAYAGO_KERNEL {
namespace {

std::unique_ptr<tensor::Machine> make_machine(int width, int height) {
    return std::make_unique<tensor::HAYAGO_KERNEL::VectorMachine>(width, height);
}

}  // namespace

extern const TensorKernel kTensorKernel;
[[gnu::used]] constinit const TensorKernel kTensorKernel{.machine = make_machine};

}  // namespace hayago::playout::HAYAGO_KERNEL
