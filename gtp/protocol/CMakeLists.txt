hayago_layer(
    command.cpp
    connection.cpp
    inbox.cpp
    quota.cpp
    request.cpp
    system.cpp
    words.cpp
    WITHOUT_INTERNALS_OF playout)
