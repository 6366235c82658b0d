# A kernel is one source file compiled for each instruction set.
#
# An inline function is compiled into every file that uses it, and the linker keeps any one copy.
# So a wide kernel is sealed: none of its functions is visible to the linker, and the only way in is
# its table, which is marked [[gnu::used]] and has a name that ends in Kernel. GCC seals a file by a
# flag, and after clang objcopy does. Where neither can, there is only the portable kernel.
set(x86_kernels OFF)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR
        (CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")))
    set(x86_kernels ON)
    add_compile_definitions(HAYAGO_X86_KERNELS)
endif()

# hayago_kernel(SOURCE NAME [FLAG...]): adds it to `library`.
function(hayago_kernel source name)
    cmake_path(GET source STEM stem)
    set(target hayago_${stem}_${name})
    add_library(${target} OBJECT ${source})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_definitions(${target} PRIVATE HAYAGO_KERNEL=${name})
    target_compile_options(${target} PRIVATE -fno-lto -fno-trapping-math ${ARGN})
    set(object $<TARGET_OBJECTS:${target}>)

    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # A copy of the learned policy for each colour is no faster, and slow to compile.
        target_compile_options(${target} PRIVATE -fno-ipa-cp-clone -fwhole-program)
        # The flattened playouts use up the usual allowance, and leave even `a & b` as a call.
        target_compile_options(${target} PRIVATE --param=inline-unit-growth=400)
        # Or it carries words from one row of a loop to the next, in too few registers.
        target_compile_options(${target} PRIVATE -fno-predictive-commoning)
    elseif(ARGN)
        set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${target}.o)
        add_custom_command(OUTPUT ${sealed}
            COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --remove-section=.llvm_addrsig
                --wildcard --keep-global-symbol=_ZN6hayago*KernelE ${object} ${sealed}
            DEPENDS ${target} ${object}
            VERBATIM)
        add_custom_target(${target}_sealed DEPENDS ${sealed})
        set_source_files_properties(${sealed} TARGET_DIRECTORY ${library} PROPERTIES GENERATED ON)
        add_dependencies(${library} ${target}_sealed)
        set(object ${sealed})
    endif()
    target_sources(${library} PRIVATE ${object})
    if(ARGN)
        set_property(GLOBAL APPEND PROPERTY HAYAGO_WIDE_OBJECTS ${object})
    endif()
endfunction()

# hayago_kernels(SOURCE [FUSED]): FUSED allows fused multiply-adds, so that kernels may round apart.
function(hayago_kernels source)
    hayago_kernel(${source} portable)
    if(NOT x86_kernels)
        return()
    endif()
    set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt -mtune=haswell)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Left alone, GCC moves scalar steps into vector registers and back, which costs a fifth.
        list(APPEND avx2 -fno-tree-slp-vectorize -mno-stv)
    endif()
    if(FUSED IN_LIST ARGN)
        list(APPEND avx2 -mfma -ffp-contract=fast -fno-math-errno)
    endif()
    if(MINGW)
        # It spills wide registers to a stack that Windows aligns only for narrow ones.
        list(APPEND avx2 -Wa,-muse-unaligned-vector-move)
    endif()
    hayago_kernel(${source} avx2 ${avx2})
    hayago_kernel(${source} avx512 ${avx2} -mavx512f -mavx512bw -mavx512vl -mavx512dq
                                           -mavx512vbmi2 -mavx512vpopcntdq -mavx512vnni
                                           -mavx512bitalg)
endfunction()
