hayago_layer(inputs.cpp network.cpp)
hayago_embed(network.cpp network.bin)
