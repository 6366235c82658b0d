# What `cmake --install` and `cpack` deliver. The components are `library` and `programs`.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hayago)
install(TARGETS hayago_engine hayago_player EXPORT hayago COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/hayago playout/include/hayago TYPE INCLUDE COMPONENT library)
install(EXPORT hayago NAMESPACE hayago:: FILE hayagoTargets.cmake
    DESTINATION ${package_dir} COMPONENT library)
write_basic_package_version_file(hayagoConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/hayagoConfig.cmake ${PROJECT_BINARY_DIR}/hayagoConfigVersion.cmake
    DESTINATION ${package_dir} COMPONENT library)
install(FILES LICENSE TYPE DOC COMPONENT library)

if(HAYAGO_PROGRAMS)
    foreach(program hayago hayago-bench hayago-match hayago-train)
        if(TARGET ${program})
            install(TARGETS ${program} COMPONENT programs)
        endif()
    endforeach()
    configure_file(docs/hayago.1.in hayago.1 @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/hayago.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
    install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT programs)
    if(HAYAGO_LICENSES) # Those of other people's code, which scripts/release gathers.
        install(DIRECTORY ${HAYAGO_LICENSES} TYPE DOC COMPONENT programs)
    endif()
    install(DIRECTORY docs TYPE DOC COMPONENT programs PATTERN *.in EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_CONTACT "The hayago authors")
    set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
    set(CPACK_PACKAGE_DESCRIPTION
        "An engine for the Go Text Protocol, its tools, and C++ libraries that referee and play Go.")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION games)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    include(CPack)
endif()
