if(TARGET hayago_training)
    hayago_add_tests(train_tests SOURCES patterns_test.cpp rows_test.cpp LIBRARIES hayago_training)
    # For the Python tests, which compare its answers with the trainer's.
    add_executable(float_answers float_answers.cpp)
    target_link_libraries(float_answers PRIVATE hayago::player)
    set_target_properties(float_answers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
