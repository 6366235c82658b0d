hayago_layer(
    atomic_file.cpp
    collection.cpp
    converter.cpp
    file.cpp
    main_line.cpp
    merge.cpp
    other_formats.cpp
    parser.cpp
    reader.cpp
    record_builder.cpp
    replay.cpp
    servers.cpp
    source.cpp
    text.cpp
    tree.cpp
    validate.cpp
    values.cpp
    writer.cpp
    PUBLIC_HEADERS sgf sgf_tree hayago)
target_compile_definitions(${layer} PRIVATE HAYAGO_VERSION="${PROJECT_VERSION}")
target_link_libraries(${layer} PRIVATE Iconv::Iconv)
target_compile_options(${layer} PRIVATE ${lightly_optimized})
