hayago_layer(convolution.cpp inputs.cpp network.cpp)
hayago_embed(network.cpp network.bin)
