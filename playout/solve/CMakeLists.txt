hayago_layer(
    adviser.cpp
    problem_tree.cpp
    prover.cpp
    scene.cpp
    solution.cpp
    solve.cpp
    stake.cpp
    survey.cpp
    trial.cpp
    PUBLIC_HEADERS solve)
target_compile_options(${layer} PRIVATE ${lightly_optimized})
