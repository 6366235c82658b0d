find_package(nlohmann_json REQUIRED)

hayago_add_tests(playout_tests
    SOURCES
        core/vector_words_test.cpp
        tactics/ladder_memory_test.cpp
        tactics/tactics_test.cpp
        rollout/lanes_test.cpp
        rollout/policy_test.cpp
        rollout/standard_playout_test.cpp
        prior/prior_test.cpp
        network/convolver_test.cpp
        network/inference_test.cpp
        network/inputs_test.cpp
        katago/features_test.cpp
        katago/model_test.cpp
        kernel/kernel_test.cpp
        evaluate/cache_test.cpp
        life/ending_test.cpp
        life/labeled_positions_test.cpp
        life/status_test.cpp
        search/graph_test.cpp
        search/network_search_test.cpp
        search/search_test.cpp
        rave/node_test.cpp
        player/budget_test.cpp
        player/clock_test.cpp
        player/glances_test.cpp
        player/katago_test.cpp
        player/move_chooser_test.cpp
        player/passing_test.cpp
        player/player_test.cpp
        player/playouts_test.cpp
        solve/proof_test.cpp
        solve/solve_test.cpp
        review/lessons_test.cpp
        review/review_test.cpp
    LIBRARIES random_katago hayago::player nlohmann_json::nlohmann_json Threads::Threads)
# Vectors wider than the processor's are passed in memory, which compilers remark on.
set_source_files_properties(core/vector_words_test.cpp rollout/lanes_test.cpp
    PROPERTIES COMPILE_OPTIONS -Wno-psabi)

add_executable(measure_ranks player/measure_ranks.cpp)
target_link_libraries(measure_ranks PRIVATE hayago::player)
set_target_properties(measure_ranks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

get_property(wide_objects GLOBAL PROPERTY HAYAGO_WIDE_OBJECTS)
if(wide_objects AND UNIX)
    add_test(NAME Kernel.OffersTheLinkerNoCodeOfAWiderInstructionSet
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernel/sealed_test.sh ${CMAKE_NM} ${wide_objects})
endif()
# A fused product could round one of the reference's activations the other way, and that spreads.
set_source_files_properties(network/inference_test.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
