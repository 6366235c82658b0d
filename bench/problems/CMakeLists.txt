hayago_layer(ladders.cpp problem.cpp races.cpp)
target_link_libraries(${layer} PUBLIC hayago::player)
