hayago_layer(binary_file.cpp position.cpp thread_pool.cpp)
