hayago_layer(collect_shapes.cpp corpus.cpp fit_policy.cpp fit_prior.cpp training.cpp)
