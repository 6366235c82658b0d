find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
    OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

add_subdirectory(native)
if(HAYAGO_LICENSES) # Those of other people's code, which scripts/release gathers.
    install(DIRECTORY ${HAYAGO_LICENSES} DESTINATION ${SKBUILD_METADATA_DIR})
endif()
