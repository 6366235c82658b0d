#pragma once

#include <hayago/settings.hpp>

namespace hayago::playout {

/// Throws std::invalid_argument if this processor cannot run it.
void require_kernel(KernelName name);

}  // namespace hayago::playout

/// Defines `function(KernelName)`, which gives that kernel's `table`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define HAYAGO_DISPATCH(Table, function, table)                                                  \
    namespace portable {                                                                         \
    extern const Table table;                                                                    \
    }                                                                                            \
    namespace HAYAGO_WIDE(avx2) {                                                                \
    extern const Table table;                                                                    \
    }                                                                                            \
    namespace HAYAGO_WIDE(avx512) {                                                              \
    extern const Table table;                                                                    \
    }                                                                                            \
    const Table& function(KernelName name) {                                                     \
        require_kernel(name);                                                                    \
        if (name == KernelName::Portable) return portable::table;                                \
        return name == KernelName::Avx2 ? HAYAGO_WIDE(avx2)::table : HAYAGO_WIDE(avx512)::table; \
    }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef HAYAGO_X86_KERNELS
#define HAYAGO_WIDE(name) name
#else
#define HAYAGO_WIDE(name) portable
#endif
