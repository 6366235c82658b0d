if(TARGET hayago_bench_match)
    hayago_add_tests(match_tests
        SOURCES clock_test.cpp equalize_test.cpp match_test.cpp referee_test.cpp statistics_test.cpp
        LIBRARIES hayago_bench_match)
    target_compile_definitions(match_tests PRIVATE
        MOCK_ENGINE="${CMAKE_CURRENT_SOURCE_DIR}/mock_engine.sh"
        MATCH_PROGRAM="$<TARGET_FILE:hayago-match>")
    add_dependencies(match_tests hayago-match)
endif()
