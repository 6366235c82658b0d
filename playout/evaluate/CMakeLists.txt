hayago_layer(cache.cpp network_evaluator.cpp playout_evaluator.cpp root.cpp)
