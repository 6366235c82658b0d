target_sources(hayago_playout PRIVATE budget.cpp clock.cpp manners.cpp player.cpp status.cpp)
