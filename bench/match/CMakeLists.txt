find_package(nlohmann_json REQUIRED)

hayago_layer(
    equalize.cpp
    flags.cpp
    game_clock.cpp
    gtp_engine.cpp
    log.cpp
    log_format.cpp
    match.cpp
    openings.cpp
    process.cpp
    record_file.cpp
    referee.cpp
    report.cpp
    setup.cpp
    statistics.cpp
    time_control.cpp)
target_link_libraries(${layer}
    PUBLIC hayago_engine fmt::fmt-header-only Threads::Threads
    PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
target_compile_definitions(${layer} PRIVATE HAYAGO_VERSION="${PROJECT_VERSION}")

add_executable(hayago-match main.cpp)
target_link_libraries(hayago-match PRIVATE ${layer})
