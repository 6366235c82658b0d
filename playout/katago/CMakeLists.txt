hayago_layer(area.cpp features.cpp human.cpp ladders.cpp layers.cpp model.cpp pass.cpp
    scanner.cpp PUBLIC_HEADERS human)
