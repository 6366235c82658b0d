# expect_includes(NAME LINE VERDICT): what the check of layers says of a file that holds LINE.
function(expect_includes name line verdict)
    file(CONFIGURE OUTPUT ${name}.hpp CONTENT "${line}\n")
    add_test(NAME Layers.${name}
        COMMAND ${CMAKE_COMMAND} -DLAYER=playout/core -DFILES=${name}.hpp
            "-DINCLUDABLE=engine/board;hayago/board.hpp;playout/core"
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
    if(verdict STREQUAL "refused")
        set_tests_properties(Layers.${name} PROPERTIES PASS_REGULAR_EXPRESSION "may[ \n]+not")
    endif()
endfunction()

expect_includes(AnEarlierLayerIsAllowed "#include \"engine/board/cell.hpp\"" allowed)
expect_includes(AnEarlierPublicHeaderIsAllowed "#include <hayago/board.hpp>" allowed)
expect_includes(ALaterLayerIsRefused "#include \"playout/search/node.hpp\"" refused)
expect_includes(ALaterPublicHeaderIsRefused "#include <hayago/player.hpp>" refused)
expect_includes(AngleBracketsAreNoWayRound "#include <playout/search/node.hpp>" refused)
expect_includes(ARelativePathIsNoWayRound "#include \"playout/core/../search/node.hpp\"" refused)
