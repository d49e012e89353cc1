set(MPI_CXX_SKIP_MPICXX ON)
option(HDF5_PREFER_PARALLEL "Take the HDF5 that was built for MPI" ON)

find_package(MPI 3 REQUIRED COMPONENTS CXX)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(OpenCL REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(LibLZMA REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nanoflann REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(tsl-robin-map REQUIRED)

# For libraries that ship no CMake package: defines the target bora::NAME. Of Debian's builds of Scotch, the one with
# 64-bit integers comes first, since the usual one stops at 2^31 cell faces.
function(find_plain_library name header)
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES scotch-int64 scotch REQUIRED)
    add_library(bora::${name} INTERFACE IMPORTED)
    target_include_directories(bora::${name} INTERFACE ${${name}_INCLUDE_DIR})
    foreach(library IN LISTS ARGN)
        find_library(${library}_LIBRARY ${library} PATH_SUFFIXES scotch-int64 REQUIRED)
        target_link_libraries(bora::${name} INTERFACE ${${library}_LIBRARY})
    endforeach()
endfunction()

find_plain_library(cgns cgns_io.h cgns)
find_plain_library(hwloc hwloc.h hwloc)
find_plain_library(kissfft kissfft/kissfft.hh)
find_plain_library(metis metis.h metis)
find_plain_library(muparser muParser.h muparser)
find_plain_library(ptscotch ptscotch.h ptscotch scotch ptscotcherr)
find_plain_library(xxhash xxhash.h xxhash)

# Those builds share their file names. Unlike a RUNPATH, an RPATH keeps LD_LIBRARY_PATH from putting another first.
target_link_options(bora::ptscotch INTERFACE LINKER:--disable-new-dtags)
