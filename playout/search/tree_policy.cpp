#include "playout/search/tree_policy.hpp"

namespace hayago::playout {

namespace portable {
extern const SearchKernel kSearchKernel;
}
namespace avx2 {
extern const SearchKernel kSearchKernel;
}
namespace avx512 {
extern const SearchKernel kSearchKernel;
}

namespace {

const SearchKernel& search_kernel([[maybe_unused]] KernelName name) {
#ifdef HAYAGO_X86_KERNELS
    if (name == KernelName::Avx512) return avx512::kSearchKernel;
    if (name == KernelName::Avx2) return avx2::kSearchKernel;
#endif
    return portable::kSearchKernel;
}

}  // namespace

std::unique_ptr<TreePolicy> make_rave_policy(const Model& model, Size size, Sharing sharing) {
    return search_kernel(model.settings().kernel).rave(size, model.tuning(), sharing);
}

}  // namespace hayago::playout
