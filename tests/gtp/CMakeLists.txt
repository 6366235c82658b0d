hayago_add_tests(gtp_tests
    SOURCES
        analysis_test.cpp
        benchmark_test.cpp
        client.cpp
        clock_test.cpp
        command_line_test.cpp
        conversation_test.cpp
        docs_test.cpp
        format_test.cpp
        game_test.cpp
        gogui_test.cpp
        json_test.cpp
        katago_test.cpp
        level_test.cpp
        model_test.cpp
        play_test.cpp
        protocol_test.cpp
        quota_test.cpp
        record_test.cpp
        recorder_test.cpp
        review_test.cpp
        reviewed_file_test.cpp
        solve_test.cpp
        terms_test.cpp
    LIBRARIES random_katago hayago_gtp ZLIB::ZLIB)
target_compile_definitions(gtp_tests PRIVATE
    HAYAGO_DOCS="${PROJECT_SOURCE_DIR}/docs"
    HAYAGO_TRANSCRIPTS="${PROJECT_SOURCE_DIR}/tests/clients/transcripts")

# These start the real program, which an emulated test could not do.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    target_sources(gtp_tests PRIVATE process_test.cpp)
    target_compile_definitions(gtp_tests PRIVATE HAYAGO_PROGRAM="$<TARGET_FILE:hayago>")
    add_dependencies(gtp_tests hayago)
endif()
