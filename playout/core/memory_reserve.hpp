#pragma once

#include <cstddef>
#include <new>

namespace hayago::playout {

/// Untouched memory that nothing else can take, if the system grants it. The tree and the threads
/// leave some to spare, since the rest of the program cannot do with less than it needs.
class MemoryReserve {
public:
    static constexpr std::size_t kMebibytesLeftByTree = 16;

    // By name, since a compiler may drop a new-expression whose memory is never used.
    explicit MemoryReserve(std::size_t mebibytes)
        : memory_{::operator new(mebibytes << 20U, std::nothrow)} {}
    MemoryReserve(const MemoryReserve&) = delete;
    MemoryReserve& operator=(const MemoryReserve&) = delete;
    ~MemoryReserve() { ::operator delete(memory_); }

    [[nodiscard]] bool is_granted() const { return memory_ != nullptr; }

private:
    void* memory_;
};

}  // namespace hayago::playout
