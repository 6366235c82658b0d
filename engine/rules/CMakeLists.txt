hayago_layer(
    benson.cpp
    game.cpp
    game_ending.cpp
    handicap.cpp
    rule_names.cpp
    rules.cpp
    score.cpp
    terms.cpp
    PUBLIC_HEADERS benson game handicap rules score terms)
