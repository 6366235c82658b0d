hayago_layer(binary_file.cpp position.cpp)
