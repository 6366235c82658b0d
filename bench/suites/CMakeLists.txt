hayago_layer(board.cpp katago.cpp lines.cpp network.cpp playout.cpp search.cpp)
target_link_libraries(${layer} PUBLIC hayago_gtp benchmark::benchmark_main)

add_executable(hayago-bench)
target_link_libraries(hayago-bench PRIVATE ${layer} hayago_gtp)
