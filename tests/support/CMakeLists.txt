add_library(random_katago OBJECT random_katago.cpp)
target_compile_options(random_katago PRIVATE ${lightly_optimized})

add_executable(write_random_katago write_random_katago.cpp)
target_link_libraries(write_random_katago PRIVATE random_katago)
set_target_properties(write_random_katago PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
