# From Python 3.12 on, one wheel serves every later version too.
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS
    game.cpp games.cpp module.cpp questions.cpp results.cpp)
target_link_libraries(_core PRIVATE hayago::player)
# That also adds a target for nanobind's own code, which our warnings are not for.
get_directory_property(others BUILDSYSTEM_TARGETS)
list(REMOVE_ITEM others _core)
target_compile_options(${others} PRIVATE -w)
nanobind_add_stub(_core_stub MODULE _core OUTPUT _core.pyi INCLUDE_PRIVATE
    PYTHON_PATH $<TARGET_FILE_DIR:_core> DEPENDS _core)

install(TARGETS _core LIBRARY DESTINATION hayago)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_core.pyi DESTINATION hayago)
