# The kernels become one text, which the C++ compiler includes and the OpenCL driver compiles.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS kernels/*.cl kernels/*.h)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(joiner ${PROJECT_SOURCE_DIR}/cmake/join_kernels.cmake)
set(join_command ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUT=${generated} -P ${joiner})
if(NOT EXISTS ${generated}/host_program.cl)
    execute_process(COMMAND ${join_command} COMMAND_ERROR_IS_FATAL ANY) # so that tools can parse the tree unbuilt
endif()
add_custom_command(OUTPUT ${generated}/host_program.cl ${generated}/opencl_program.inc
                   COMMAND ${join_command} DEPENDS ${kernel_files} ${joiner} COMMENT "Joining the kernels")

# One copy of the host's kernels for each precision and instruction set, best first.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(BORA_INSTRUCTION_SETS avx512 avx2 baseline CACHE STRING "The host's kernels to build; fewer build sooner")
    set(instruction_sets ${BORA_INSTRUCTION_SETS})
    set(avx512_flags -mavx512f -mavx512dq -mavx512vl -mavx512bw -mfma)
    set(avx2_flags -mavx2 -mfma)
else()
    set(instruction_sets baseline)
endif()

file(GLOB sources CONFIGURE_DEPENDS device/*.cpp)
list(FILTER sources EXCLUDE REGEX "host_kernels.cpp")
add_library(bora_opencl STATIC ${sources} ${generated}/opencl_program.inc)
compile_in_units(bora_opencl)
target_include_directories(bora_opencl PRIVATE ${generated})
target_compile_definitions(bora_opencl PRIVATE
    CL_HPP_TARGET_OPENCL_VERSION=120 CL_HPP_MINIMUM_OPENCL_VERSION=120 CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(bora_opencl PUBLIC bora_support PRIVATE OpenCL::OpenCL)

foreach(name IN LISTS instruction_sets)
    foreach(precision IN ITEMS double single)
        set(table ${name}_${precision})
        add_library(bora_${table} OBJECT device/host_kernels.cpp ${generated}/host_program.cl)
        target_include_directories(bora_${table} PRIVATE ${PROJECT_SOURCE_DIR} ${generated})
        target_compile_definitions(bora_${table} PRIVATE TABLE=${table} SINGLE=$<STREQUAL:${precision},single>)
        # The kernels are C: their constants are enumerators, and several share one list of parameters.
        target_compile_options(bora_${table} PRIVATE ${${name}_flags} -Wno-psabi
                               -Wno-unused-parameter -Wno-deprecated-enum-enum-conversion
                               -Wno-deprecated-anon-enum-enum-conversion)
        target_compile_options(bora_${table} PRIVATE $<$<STREQUAL:${precision},single>:-Wdouble-promotion>)
        # Otherwise GCC keeps the larger structs in memory.
        target_compile_options(bora_${table} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=8192>)
        if(BORA_SANITIZE)  # otherwise they would take minutes to build, or to run
            target_compile_options(bora_${table} PRIVATE -O1 -fno-sanitize=undefined)
        endif()
        target_sources(bora_opencl PRIVATE $<TARGET_OBJECTS:bora_${table}>)
    endforeach()
    string(TOUPPER BORA_HAS_${name} flag)
    target_compile_definitions(bora_opencl PRIVATE ${flag})
endforeach()
