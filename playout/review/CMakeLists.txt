hayago_layer(
    annotate.cpp
    causes.cpp
    findings.cpp
    habits.cpp
    ledger.cpp
    lessons.cpp
    problems.cpp
    review.cpp
    reviewer.cpp
    stored.cpp
    wording.cpp
    PUBLIC_HEADERS habits review)
target_compile_options(${layer} PRIVATE ${lightly_optimized})
