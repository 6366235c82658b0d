add_library(hayago_gtp STATIC
    protocol/command.cpp
    protocol/connection.cpp
    protocol/inbox.cpp
    protocol/request.cpp
    protocol/words.cpp
    format/analysis.cpp
    format/gogui.cpp
    format/vertices.cpp
    commands/admin.cpp
    commands/analysis.cpp
    commands/arguments.cpp
    commands/clock.cpp
    commands/gogui.cpp
    commands/play.cpp
    commands/query.cpp
    commands/record.cpp
    commands/setup.cpp
    benchmark.cpp
    command_line.cpp
    options.cpp
    session.cpp
    system.cpp)
target_link_libraries(hayago_gtp PUBLIC hayago_playout fmt::fmt Threads::Threads
                                 PRIVATE Boost::program_options)
target_compile_definitions(hayago_gtp PRIVATE HAYAGO_VERSION="${PROJECT_VERSION}")

add_executable(hayago main.cpp)
target_link_libraries(hayago PRIVATE hayago_gtp)
