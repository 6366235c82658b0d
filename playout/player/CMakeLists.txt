target_sources(hayago_playout PRIVATE budget.cpp clock.cpp level.cpp manners.cpp player.cpp)
