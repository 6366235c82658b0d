hayago_layer(query.cpp results.cpp rules.cpp server.cpp settings.cpp value.cpp
    WITHOUT_INTERNALS_OF playout)
