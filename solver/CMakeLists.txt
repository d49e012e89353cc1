file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/solver/cli/")
add_library(bora_solver STATIC ${sources})
compile_in_units(bora_solver)
target_link_libraries(bora_solver
    PUBLIC bora_partition bora_opencl
    PRIVATE bora::hwloc bora::kissfft bora::muparser Eigen3::Eigen
            HDF5::HDF5 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

include(${PROJECT_SOURCE_DIR}/cmake/join_page.cmake)
join_page(${CMAKE_CURRENT_SOURCE_DIR}/report/page ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(bora_solver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_options(bora_solver PRIVATE -Wno-overlength-strings)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(bora ${cli_sources})
compile_in_units(bora)
target_link_libraries(bora PRIVATE bora_solver CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(bora PRIVATE $<$<BOOL:${BORA_SANITIZE}>:BORA_SANITIZE>)
set_target_properties(bora PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
