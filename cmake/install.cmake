# What cmake --install lays out, and the Debian package that CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Scotch's builds share their file names, so the installed program must keep the path to the one it was built for.
set_target_properties(bora PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS bora)
install(DIRECTORY configs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/bora/examples)
install(DIRECTORY packaging/example/ DESTINATION ${CMAKE_INSTALL_DATADIR}/bora/library-example)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/bora)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/bora)

add_library(bora_library INTERFACE)
set_target_properties(bora_library PROPERTIES EXPORT_NAME Bora)
target_link_libraries(bora_library INTERFACE $<LINK_ONLY:bora_solver>)
target_compile_features(bora_library INTERFACE cxx_std_17)
target_include_directories(bora_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS bora_library bora_solver bora_opencl bora_partition bora_mesh_io bora_support EXPORT BoraTargets)
install(FILES solver/api/bora.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bora)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Bora)
write_basic_package_version_file(BoraConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT BoraTargets NAMESPACE Bora:: DESTINATION ${package_folder})
install(FILES cmake/BoraConfig.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/BoraConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME bora)
set(CPACK_PACKAGE_CONTACT "The Bora project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finite-volume flow solver for every CPU and GPU at once")
set(CPACK_PACKAGE_DESCRIPTION "Solves flows on unstructured meshes, on the host and on OpenCL devices, over MPI.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS gmsh)
include(CPack)
