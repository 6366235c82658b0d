set(CMAKE_POSITION_INDEPENDENT_CODE ON)
find_package(Iconv REQUIRED) # Part of the C library, except on macOS and Windows.

hayago_library(hayago_engine "" board rules sgf)
add_library(hayago::engine ALIAS hayago_engine)
set_target_properties(hayago_engine PROPERTIES EXPORT_NAME engine)
target_link_libraries(hayago_engine PRIVATE Iconv::Iconv)
target_compile_features(hayago_engine PUBLIC cxx_std_20)
target_include_directories(hayago_engine PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
