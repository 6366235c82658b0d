hayago_layer(query.cpp results.cpp rules.cpp server.cpp value.cpp WITHOUT_INTERNALS_OF playout)
