hayago_layer(matrix.cpp memory.cpp)
