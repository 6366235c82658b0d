add_executable(hayago-train main.cpp)
target_link_libraries(hayago-train PRIVATE hayago_playout Boost::program_options)
