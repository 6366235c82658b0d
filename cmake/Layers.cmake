# The project is a stack of layers: one folder and one target each, in the order that they are added.

# hayago_layer(SOURCE... [PUBLIC_HEADERS NAME...] [WITHOUT_INTERNALS_OF FOLDER])
#
# Makes the present folder the next layer, and sets `layer` to its target, such as
# hayago_playout_core. It owns the named <hayago/NAME.hpp>. Building it fails if one of its files
# includes a header of a later layer, or an internal one from FOLDER.
function(hayago_layer)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" WITHOUT_INTERNALS_OF PUBLIC_HEADERS)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    string(REPLACE / _ layer hayago_${folder})
    set(layer ${layer} PARENT_SCOPE)

    file(GLOB files CONFIGURE_DEPENDS *.hpp *.cpp)
    set_property(GLOBAL APPEND PROPERTY HAYAGO_INCLUDABLE ${folder})
    foreach(name ${arg_PUBLIC_HEADERS})
        cmake_path(SET header NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../include/hayago/${name}.hpp)
        list(APPEND files ${header})
        set_property(GLOBAL APPEND PROPERTY HAYAGO_INCLUDABLE hayago/${name}.hpp)
    endforeach()
    get_property(includable GLOBAL PROPERTY HAYAGO_INCLUDABLE)
    if(arg_WITHOUT_INTERNALS_OF)
        list(FILTER includable EXCLUDE REGEX ^${arg_WITHOUT_INTERNALS_OF}/)
    endif()

    set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
    add_custom_command(OUTPUT includes_checked
        COMMAND ${CMAKE_COMMAND} -DLAYER=${folder} "-DFILES=${files}" "-DINCLUDABLE=${includable}"
            -P ${check}
        COMMAND ${CMAKE_COMMAND} -E touch includes_checked
        DEPENDS ${files} ${check}
        COMMENT "Checking the includes of ${folder}"
        VERBATIM)
    add_library(${layer} OBJECT ${arg_UNPARSED_ARGUMENTS} includes_checked)
    set_target_properties(${layer} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()

# hayago_library(NAME KIND FOLDER...): adds the folders as layers, and joins them into one library.
# KIND is STATIC, or "" to follow BUILD_SHARED_LIBS.
function(hayago_library name kind)
    add_library(${name} ${kind})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    set(library ${name})
    file(RELATIVE_PATH parent ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(folder ${ARGN})
        add_subdirectory(${folder})
        target_sources(${name} PRIVATE $<TARGET_OBJECTS:hayago_${parent}_${folder}>)
        add_dependencies(${name} hayago_${parent}_${folder})
    endforeach()
endfunction()

# hayago_embed(SOURCE FILE): lets SOURCE hold FILE by HAYAGO_EMBED.
function(hayago_embed source file)
    set(path ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    file(SHA256 ${path} hash) # On the command line, so that a compiler cache sees a change.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    set_source_files_properties(${source} PROPERTIES
        COMPILE_DEFINITIONS "HAYAGO_EMBEDDED_FILE=\"${path}\";HAYAGO_EMBEDDED_HASH=${hash}"
        SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
