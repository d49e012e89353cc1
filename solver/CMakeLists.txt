file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/solver/cli/")
add_library(bora_solver STATIC ${sources})
target_link_libraries(bora_solver
    PUBLIC bora_partition bora_opencl
    PRIVATE bora::hwloc bora::kissfft bora::muparser Eigen3::Eigen
            HDF5::HDF5 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

include(${PROJECT_SOURCE_DIR}/cmake/join_page.cmake)
join_page(${CMAKE_CURRENT_SOURCE_DIR}/report/page ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(report/report.cpp PROPERTIES
    INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(bora ${cli_sources})
target_link_libraries(bora PRIVATE bora_solver CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(bora PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
