# Only the trainer loads these, and only the one that suits its processor.
add_library(trunk_avx2 MODULE trunk.cpp)
add_library(trunk_avx512 MODULE trunk.cpp)
foreach(library trunk_avx2 trunk_avx512)
    target_compile_options(${library} PRIVATE
        -mavx2 -mfma -ffp-contract=fast -fopenmp-simd -fno-math-errno -fno-trapping-math
        $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>) # Under a sanitizer, no loop is vectorised.
endforeach()
target_compile_options(trunk_avx512 PRIVATE
    -mavx512f -mavx512bw -mavx512vl -mavx512dq -mprefer-vector-width=512)
