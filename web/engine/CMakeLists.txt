link_libraries(fmt::fmt-header-only nlohmann_json::nlohmann_json)
hayago_layer(calls.cpp exports.cpp notes.cpp values.cpp variations.cpp WITHOUT_INTERNALS_OF playout)
if(NOT EMSCRIPTEN)
    return()
endif()

add_executable(hayago_web)
target_link_libraries(hayago_web PRIVATE ${layer} hayago_commands)
set_target_properties(hayago_web PROPERTIES
    OUTPUT_NAME hayago)
# Above -O1 the link runs Binaryen, and the one that conda-forge pairs with Emscripten is too old.
target_link_options(hayago_web PRIVATE -O1 -Wl,--strip-all -sASSERTIONS=0
    --no-entry -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINCOMING_MODULE_JS_API=wasmBinary,locateFile
    -sEXPORTED_FUNCTIONS=_hayago_room,_hayago_call,_hayago_reply -sEXPORTED_RUNTIME_METHODS=HEAPU8)
