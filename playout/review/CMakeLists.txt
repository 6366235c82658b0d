hayago_layer(annotate.cpp ledger.cpp review.cpp reviewer.cpp stored.cpp PUBLIC_HEADERS review)
