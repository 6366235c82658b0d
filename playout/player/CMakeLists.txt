hayago_layer(
    budget.cpp
    clock.cpp
    glancer.cpp
    glances.cpp
    handicap.cpp
    imitation.cpp
    mirror.cpp
    move_chooser.cpp
    passing.cpp
    player.cpp
    playouts.cpp
    rank.cpp
    searches.cpp
    skill.cpp
    stand_ins.cpp
    PUBLIC_HEADERS clock glance player playouts rank)
