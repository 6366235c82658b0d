hayago_layer(
    budget.cpp
    clock.cpp
    handicap.cpp
    level.cpp
    mirror.cpp
    move_chooser.cpp
    passing.cpp
    player.cpp
    playouts.cpp
    rank.cpp
    PUBLIC_HEADERS clock player playouts rank)
