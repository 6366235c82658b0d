hayago_layer(play.cpp review.cpp reviewed_file.cpp WITHOUT_INTERNALS_OF playout)
