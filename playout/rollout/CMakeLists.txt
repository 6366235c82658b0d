hayago_layer(policy_table.cpp shape_classes.cpp)
