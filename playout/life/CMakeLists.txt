hayago_layer(
    counting.cpp
    enclaves.cpp
    ending.cpp
    estimates.cpp
    final_count.cpp
    local_fight.cpp
    seki.cpp
    status.cpp
    PUBLIC_HEADERS judgment)
target_compile_options(${layer} PRIVATE ${lightly_optimized})
