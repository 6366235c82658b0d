link_libraries(fmt::fmt-header-only nlohmann_json::nlohmann_json)
add_compile_options(${lightly_optimized})
add_compile_definitions(HAYAGO_VERSION="${PROJECT_VERSION}")

hayago_library(hayago_commands STATIC protocol format json commands terminal benchmark)
target_link_libraries(hayago_commands PUBLIC hayago::player Threads::Threads)

if(NOT HAYAGO_PROGRAMS)
    return()
endif()
hayago_layer(command_line.cpp katago_flags.cpp network_file.cpp WITHOUT_INTERNALS_OF playout)
target_link_libraries(hayago_gtp PUBLIC hayago_commands PRIVATE Boost::program_options ZLIB::ZLIB)

add_executable(hayago main.cpp)
target_link_libraries(hayago PRIVATE hayago_gtp)
