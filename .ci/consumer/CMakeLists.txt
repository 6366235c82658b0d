# Another project that uses the libraries: fetched if HAYAGO_URL is set, and otherwise installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(HAYAGO_URL)
    include(FetchContent)
    FetchContent_Declare(hayago GIT_REPOSITORY ${HAYAGO_URL} GIT_TAG ${HAYAGO_TAG})
    FetchContent_MakeAvailable(hayago)
else()
    find_package(hayago 0.17 REQUIRED)
endif()

foreach(library engine player)
    add_executable(${library}_example ${EXAMPLES}/${library}.cpp)
    target_link_libraries(${library}_example PRIVATE hayago::${library})
endforeach()
add_executable(search_example ${EXAMPLES}/search.cpp)
target_link_libraries(search_example PRIVATE hayago::player)
