# Fails if one of FILES includes a header of ours that is not INCLUDABLE, by name or by folder.
cmake_minimum_required(VERSION 3.25)

set(ours "^ *# *include *(\"|<(hayago|engine|playout|gtp|bench|train|web|tests)/)")
foreach(file ${FILES})
    file(STRINGS ${file} lines REGEX ${ours})
    foreach(line ${lines})
        string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1" header "${line}")
        cmake_path(GET header PARENT_PATH folder)
        if(NOT header IN_LIST INCLUDABLE AND NOT folder IN_LIST INCLUDABLE)
            message(FATAL_ERROR "${file}: the layer ${LAYER} may not include ${header}")
        endif()
    endforeach()
endforeach()
