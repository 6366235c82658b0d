hayago_layer(features.cpp prior.cpp shape_memory.cpp shapes.cpp weights.cpp)
hayago_embed(weights.cpp weights.bin)
