target_sources(playout_tests PRIVATE budget_test.cpp clock_test.cpp player_test.cpp)
