hayago_layer(
    atomic_file.cpp
    collection.cpp
    file.cpp
    main_line.cpp
    parser.cpp
    reader.cpp
    record_builder.cpp
    replay.cpp
    source.cpp
    text.cpp
    tree.cpp
    validate.cpp
    values.cpp
    writer.cpp
    PUBLIC_HEADERS sgf sgf_tree hayago)
target_link_libraries(${layer} PRIVATE Iconv::Iconv)
