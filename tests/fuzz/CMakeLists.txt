# Only the parsers' layers report coverage: in the playouts it would cost much and guide nothing.
foreach(layer engine_board engine_rules engine_sgf gtp_protocol gtp_format gtp_json gtp_commands
        playout_katago)
    target_compile_options(hayago_${layer} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

function(hayago_add_fuzzer name library)
    add_executable(${name} ${name}.cpp)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${name} PRIVATE ${library})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

hayago_add_fuzzer(sgf_fuzzer hayago_engine)
hayago_add_fuzzer(gtp_fuzzer hayago_gtp)
hayago_add_fuzzer(network_fuzzer hayago_player)
hayago_add_fuzzer(json_fuzzer hayago_gtp)
