#include "playout/tensor/memory.hpp"

#include <algorithm>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace hayago::playout::tensor {

std::span<PairLine> Arena::take(std::size_t lines) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20U;
    if (spare_.size() < lines) {
        const std::size_t bytes =
            std::max(lines * sizeof(PairLine), std::min(bytes_, 32 * kHugePage));
        const std::size_t alignment = bytes < kHugePage ? alignof(PairLine) : kHugePage;
        std::size_t room = bytes + alignment;
        void* start = chunks_.emplace_back(::operator new(room)).get();
        std::align(alignment, bytes, start, room);
#ifdef __linux__
        if (alignment == kHugePage) madvise(start, bytes, MADV_HUGEPAGE);
#endif
        spare_ = {static_cast<PairLine*>(start), bytes / sizeof(PairLine)};
        bytes_ += bytes;
    }
    const std::span<PairLine> taken = spare_.first(lines);
    spare_ = spare_.subspan(lines);
    return taken;
}

}  // namespace hayago::playout::tensor
