hayago_layer(cache.cpp katago_evaluator.cpp network_evaluator.cpp playout_evaluator.cpp root.cpp)
