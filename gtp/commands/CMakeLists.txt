hayago_layer(
    admin.cpp
    analysis.cpp
    arguments.cpp
    clock.cpp
    gogui.cpp
    katago.cpp
    new_game.cpp
    options.cpp
    play.cpp
    query.cpp
    record.cpp
    recorder.cpp
    session.cpp
    setup.cpp
    WITHOUT_INTERNALS_OF playout)
