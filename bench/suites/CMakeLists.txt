find_package(benchmark REQUIRED)

add_executable(hayago-bench board.cpp playout.cpp search.cpp)
target_link_libraries(hayago-bench PRIVATE hayago_playout benchmark::benchmark_main)
