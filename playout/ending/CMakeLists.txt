target_sources(hayago_playout PRIVATE
    arena.cpp
    duel.cpp
    enclaves.cpp
    eyes.cpp
    handicap.cpp
    margin.cpp
    passing.cpp
    prospects.cpp
    resignation.cpp
    seki.cpp
    status.cpp)
