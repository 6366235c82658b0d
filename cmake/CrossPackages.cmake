# For scripts/cross. Debian builds our packages for neither MinGW nor, without multiarch, AArch64.
# Their headers suit any target, so only Boost.Program_options and zlib have to be compiled.
set(headers ${CMAKE_BINARY_DIR}/packages)
file(MAKE_DIRECTORY ${headers})
foreach(folder boost fmt nlohmann)
    file(CREATE_LINK /usr/include/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()

foreach(target Boost::program_options fmt::fmt-header-only nlohmann_json::nlohmann_json)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
    string(REGEX REPLACE "::.*" "" package ${target})
    file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake)
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)

file(GLOB sources ${HAYAGO_BOOST_SOURCE}/*.cpp)
add_library(program_options STATIC ${sources})
target_include_directories(program_options SYSTEM PRIVATE ${headers})
target_link_libraries(Boost::program_options INTERFACE program_options)

enable_language(C)
file(GLOB sources ${HAYAGO_ZLIB_SOURCE}/*.c)
add_library(zlib STATIC ${sources})
add_library(ZLIB::ZLIB ALIAS zlib)
set_target_properties(zlib PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(zlib PRIVATE HAVE_UNISTD_H)
target_include_directories(zlib SYSTEM PUBLIC ${HAYAGO_ZLIB_SOURCE})
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/ZLIBConfig.cmake)
