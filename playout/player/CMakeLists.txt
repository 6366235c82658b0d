hayago_layer(
    budget.cpp
    clock.cpp
    handicap.cpp
    mirror.cpp
    move_chooser.cpp
    passing.cpp
    player.cpp
    playouts.cpp
    rank.cpp
    searches.cpp
    skill.cpp
    PUBLIC_HEADERS clock player playouts rank)
