hayago_layer(benchmark.cpp speed.cpp)
