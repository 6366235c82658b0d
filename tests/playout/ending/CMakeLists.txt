find_package(nlohmann_json REQUIRED)

hayago_add_tests(ending_tests
    SOURCES
        labeled_positions_test.cpp
        manners_test.cpp
        passing_test.cpp
        status_test.cpp
    LIBRARIES hayago_playout nlohmann_json::nlohmann_json)
