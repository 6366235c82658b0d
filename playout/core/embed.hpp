#pragma once

#if defined(__APPLE__)
#define HAYAGO_CONSTANT_SECTION ".const_data\n"
#elif defined(_WIN32)
#define HAYAGO_CONSTANT_SECTION ".section .rdata,\"dr\"\n"
#else
#define HAYAGO_CONSTANT_SECTION ".section .rodata\n"
#endif

// Defines the symbols `name` and `name_size` for the file that CMake's hayago_embed names.
//
// The assembler takes in megabytes at once, where a compiler would labour over an array.
// The labels are global because on AArch64 local ones would both resolve to the section's start.
// clang-format off
#if defined(__wasm__)
#define HAYAGO_EMBED(name)                                   \
    asm(".section .rodata." #name ",\"\",@\n"                \
        ".globl " #name "_size, " #name "\n"                 \
        ".p2align 2\n"                                       \
        #name "_size: .int32 " #name "_end - " #name "\n"    \
        ".size " #name "_size, 4\n"                          \
        #name ": .incbin \"" HAYAGO_EMBEDDED_FILE "\"\n"     \
        #name "_end:\n"                                      \
        ".size " #name "_end, 0\n"                           \
        ".size " #name ", " #name "_end - " #name "\n"       \
        ".text\n")
#else
#define HAYAGO_EMBED(name)                                   \
    asm(HAYAGO_CONSTANT_SECTION                              \
        ".globl " #name "_size, " #name "\n"                 \
        ".balign 4\n"                                        \
        #name "_size: .long " #name "_end - " #name "\n"     \
        #name ": .incbin \"" HAYAGO_EMBEDDED_FILE "\"\n"     \
        #name "_end:\n"                                      \
        ".text\n")
#endif
// clang-format on
