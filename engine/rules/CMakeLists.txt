hayago_layer(
    benson.cpp
    game.cpp
    game_ending.cpp
    handicap.cpp
    rules.cpp
    score.cpp
    PUBLIC_HEADERS benson game handicap rules score)
