hayago_layer(
    expander.cpp
    fight_judge.cpp
    network_evaluator.cpp
    node_pool.cpp
    playout_evaluator.cpp
    puct_policy.cpp
    report.cpp
    root.cpp
    search.cpp
    thread_pool.cpp
    tree.cpp
    tree_policy.cpp
    verdict.cpp
    worker.cpp
    PUBLIC_HEADERS snapshot)
hayago_kernels(rave_kernel.cpp)
