if(TARGET hayago_match)
    hayago_add_tests(match_tests
        SOURCES match_test.cpp referee_test.cpp statistics_test.cpp
        LIBRARIES hayago_match)
    target_compile_definitions(match_tests PRIVATE
        MOCK_ENGINE="${CMAKE_CURRENT_SOURCE_DIR}/mock_engine.sh")
endif()
