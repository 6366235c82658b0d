target_sources(hayago_playout PRIVATE handicap.cpp passing.cpp resignation.cpp status.cpp)
