hayago_layer(board.cpp diagram.cpp grid.cpp move.cpp PUBLIC_HEADERS board grid move)
