find_package(GTest REQUIRED)
include(GoogleTest)

# hayago_add_tests(NAME SOURCES ... LIBRARIES ...): one GoogleTest program for one folder.
function(hayago_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
    # The code under test is optimised in its libraries; doing as much for tests only slows the build.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(cmake)
add_subdirectory(engine)
add_subdirectory(playout)
add_subdirectory(gtp)
add_subdirectory(bench)
add_subdirectory(reading)
add_subdirectory(train)
if(HAYAGO_FUZZERS)
    add_subdirectory(fuzz)
endif()
