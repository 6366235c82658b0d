link_libraries(fmt::fmt-header-only)
add_compile_options(-ffp-contract=off)

hayago_library(hayago_training STATIC patterns rows)
target_link_libraries(hayago_training PUBLIC hayago::player Threads::Threads)

hayago_layer(flags.cpp games.cpp main.cpp)
target_link_libraries(hayago_train PUBLIC hayago_training PRIVATE Boost::program_options)
target_compile_definitions(hayago_train PRIVATE HAYAGO_VERSION="${PROJECT_VERSION}")

add_executable(hayago-train)
target_link_libraries(hayago-train PRIVATE hayago_train)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_subdirectory(trunk)
    add_dependencies(hayago-train trunk_avx2 trunk_avx512)
endif()
