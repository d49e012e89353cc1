# Libraries that the benchmarks preload into the program. Each is built when a benchmark first asks for it.
find_package(Threads REQUIRED)

function(add_shim name)
    add_library(${name} MODULE shims/${name}.cpp)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS} ${ARGN})
endfunction()

add_shim(late_copies OpenCL::OpenCL Threads::Threads)
add_shim(late_messages MPI::MPI_CXX)
add_shim(scotch_timer)
add_shim(throttle)

# The pressure solver beside hypre's. Only this program needs hypre.
find_path(hypre_INCLUDE_DIR HYPRE.h PATH_SUFFIXES hypre)
find_library(hypre_LIBRARY HYPRE)
if(hypre_INCLUDE_DIR AND hypre_LIBRARY)
    add_executable(pressure_solve pressure_solve.cpp)
    target_include_directories(pressure_solve SYSTEM PRIVATE ${hypre_INCLUDE_DIR})
    target_link_libraries(pressure_solve PRIVATE bora_solver ${hypre_LIBRARY})
endif()
