add_library(hayago_playout STATIC
    kernel/dispatch.cpp
    model/built_in_weights.cpp
    model/model.cpp
    model/weights.cpp
    model/weights_file.cpp
    ownership.cpp
    policy/policy_table.cpp
    policy/shape_classes.cpp
    position.cpp
    prior/features.cpp
    prior/prior.cpp
    prior/shapes.cpp
    search/expander.cpp
    search/node_pool.cpp
    search/problem.cpp
    search/report.cpp
    search/search.cpp
    search/tree.cpp
    search/worker.cpp
    speed/middle_game.cpp
    speed/speed.cpp
    training/accuracy.cpp
    training/corpus.cpp
    training/fit_policy.cpp
    training/fit_prior.cpp
    training/harvest.cpp
    tuning.cpp)
target_link_libraries(hayago_playout PUBLIC hayago::engine fmt::fmt Threads::Threads)
# Fused multiply-adds would round differently from one processor to the next.
target_compile_options(hayago_playout PRIVATE -ffp-contract=off)

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/model/weights.bin)
file(SHA256 ${weights} weights_hash) # On the command line, so that a compiler cache sees a change.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
set_source_files_properties(model/built_in_weights.cpp PROPERTIES
    COMPILE_DEFINITIONS "HAYAGO_WEIGHTS_FILE=\"${weights}\";HAYAGO_WEIGHTS_HASH=${weights_hash}"
    SKIP_UNITY_BUILD_INCLUSION ON)

# Compiles the kernel for one instruction set, as a library of its own.
#
# An inline function that is not a template over the kernel's types may be compiled into several of
# them, and the linker keeps the first copy. So kernels are linked last, and the plainest first.
function(hayago_add_kernel name)
    add_library(hayago_kernel_${name} STATIC kernel/kernel.cpp)
    target_compile_definitions(hayago_kernel_${name} PRIVATE HAYAGO_KERNEL=${name})
    target_compile_options(hayago_kernel_${name} PRIVATE -ffp-contract=off -fno-trapping-math ${ARGN})
    # A copy of the learned policy for each colour is no faster, and slow to compile.
    target_compile_options(hayago_kernel_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-cp-clone>)
    target_include_directories(hayago_kernel_${name}
        PRIVATE $<TARGET_PROPERTY:hayago_engine,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(hayago_playout PRIVATE hayago_kernel_${name})
endfunction()

hayago_add_kernel(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt -mtune=haswell)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Left alone, GCC moves scalar steps into vector registers and back, which costs a fifth.
        list(APPEND avx2 -fno-tree-slp-vectorize -mno-stv)
    endif()
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # It spills wide registers to a stack that Windows aligns only for narrow ones.
        list(APPEND avx2 -Wa,-muse-unaligned-vector-move)
    endif()
    hayago_add_kernel(avx2 ${avx2})
    hayago_add_kernel(avx512 ${avx2} -mavx512f -mavx512bw -mavx512vl -mavx512dq
                                     -mavx512vbmi2 -mavx512vpopcntdq)
    target_compile_definitions(hayago_playout PRIVATE HAYAGO_X86_KERNELS)
endif()

add_subdirectory(ending)
add_subdirectory(player)
