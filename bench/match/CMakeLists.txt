find_package(nlohmann_json REQUIRED)

add_library(hayago_match STATIC
    flags.cpp
    gtp_engine.cpp
    log.cpp
    log_format.cpp
    match.cpp
    openings.cpp
    process.cpp
    referee.cpp
    report.cpp
    statistics.cpp)
target_link_libraries(hayago_match
    PUBLIC hayago_engine fmt::fmt Threads::Threads
    PRIVATE Boost::program_options nlohmann_json::nlohmann_json)
target_compile_definitions(hayago_match PRIVATE HAYAGO_VERSION="${PROJECT_VERSION}")

add_executable(hayago-match main.cpp)
target_link_libraries(hayago-match PRIVATE hayago_match)
