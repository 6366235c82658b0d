hayago_layer(opening_board.cpp policy_table.cpp shape_classes.cpp)
