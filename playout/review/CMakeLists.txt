hayago_layer(annotate.cpp review.cpp reviewer.cpp PUBLIC_HEADERS review)
