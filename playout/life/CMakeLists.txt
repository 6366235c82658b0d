hayago_layer(
    counting.cpp
    enclaves.cpp
    estimates.cpp
    local_fight.cpp
    seki.cpp
    status.cpp
    PUBLIC_HEADERS judgment)
