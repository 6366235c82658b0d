hayago_layer(
    corrections.cpp
    fight_judge.cpp
    graph.cpp
    graph_report.cpp
    graph_worker.cpp
    puct.cpp
    report.cpp
    search.cpp
    subject.cpp
    PUBLIC_HEADERS snapshot)
