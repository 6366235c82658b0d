add_library(hayago_engine
    atomic_file.cpp
    benson.cpp
    board.cpp
    diagram.cpp
    game.cpp
    game_ending.cpp
    grid.cpp
    handicap.cpp
    move.cpp
    rules.cpp
    score.cpp
    sgf/file.cpp
    sgf/parser.cpp
    sgf/reader.cpp
    sgf/record_builder.cpp
    sgf/replay.cpp
    sgf/source.cpp
    sgf/text.cpp
    sgf/validate.cpp
    sgf/values.cpp
    sgf/writer.cpp
)
add_library(hayago::engine ALIAS hayago_engine)
set_target_properties(hayago_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_compile_features(hayago_engine PUBLIC cxx_std_20)
target_include_directories(hayago_engine PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
)
