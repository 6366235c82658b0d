# Only the parsers' libraries report coverage: in the playouts it would cost much and guide nothing.
function(hayago_add_fuzzer name library)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(${name} ${name}.cpp)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${name} PRIVATE ${library})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

hayago_add_fuzzer(sgf_fuzzer hayago_engine)
hayago_add_fuzzer(gtp_fuzzer hayago_gtp)
