add_subdirectory(reference)
add_subdirectory(problems)
add_subdirectory(suites)
# The referee reads each engine's CPU time from /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(match)
endif()
