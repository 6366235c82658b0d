add_executable(hayago-train flags.cpp games.cpp main.cpp)
target_link_libraries(hayago-train PRIVATE hayago_playout Boost::program_options)
target_compile_definitions(hayago-train PRIVATE HAYAGO_VERSION="${PROJECT_VERSION}")
