hayago_layer(fight.cpp tsumego.cpp tsumego_solver.cpp)
