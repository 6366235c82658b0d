add_subdirectory(suites)
add_subdirectory(train)
# The referee reads each engine's CPU time from /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(match)
endif()
