hayago_add_tests(playout_tests
    SOURCES
        kernel_test.cpp
        policy_test.cpp
        prior_test.cpp
        search_test.cpp
        tactics_test.cpp
        training_test.cpp
        vector_words_test.cpp
    LIBRARIES hayago_playout)
# Vectors wider than the processor's are passed in memory, which compilers remark on.
set_source_files_properties(vector_words_test.cpp PROPERTIES COMPILE_OPTIONS -Wno-psabi)

add_subdirectory(ending)
add_subdirectory(player)
