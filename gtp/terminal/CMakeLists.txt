hayago_layer(play.cpp review.cpp WITHOUT_INTERNALS_OF playout)
