find_package(doctest REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${sources})
compile_in_units(unit_tests)
target_link_libraries(unit_tests PRIVATE bora_solver bora::cgns doctest::doctest)
target_compile_definitions(unit_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

add_test(NAME unit COMMAND unit_tests)
add_test(NAME unit_on_three_ranks
         COMMAND ${MPIEXEC_EXECUTABLE} -np 3 $<TARGET_FILE:unit_tests> --test-suite=parallel)
set_tests_properties(unit unit_on_three_ranks PROPERTIES
    ENVIRONMENT "OMPI_MCA_rmaps_base_oversubscribe=1;OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1")

# ./dev fuzz and ./dev package build these two, which are listed here so that the linters know their flags.
add_executable(mesh_fuzzer EXCLUDE_FROM_ALL fuzz/mesh_fuzzer.cpp)
target_link_libraries(mesh_fuzzer PRIVATE bora_mesh_io bora::cgns)
target_link_options(mesh_fuzzer PRIVATE -fsanitize=fuzzer)
configure_file(../solver/api/bora.hpp include/bora/bora.hpp COPYONLY)
add_library(library_example OBJECT EXCLUDE_FROM_ALL ../packaging/example/step_a_case.cpp)
target_include_directories(library_example SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)

# Each file of system tests is two ctest entries: NAME, and NAME_slow for the tests that are marked slow.
find_program(BORA_PYTHON python3 HINTS /usr/bin DOC "A Python with pytest, numpy and VTK")
set(program $<TARGET_FILE:bora>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    file(GENERATE OUTPUT emulated_bora CONTENT "#!/bin/sh\nexec '${emulator}' '${program}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated_bora)
endif()
file(GLOB system_tests CONFIGURE_DEPENDS system/test_*.py)
foreach(file IN LISTS system_tests)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${file})
    add_test(NAME ${name} COMMAND ${BORA_PYTHON} -B -m pytest -q ${file} -m "not slow")
    set(entries ${name})
    file(STRINGS ${file} slow_marks REGEX "pytest\\.mark\\.slow")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    if(slow_marks)
        add_test(NAME ${name}_slow COMMAND ${BORA_PYTHON} -B -m pytest -q ${file} -m slow)
        set_tests_properties(${name}_slow PROPERTIES LABELS slow)
        list(APPEND entries ${name}_slow)
    endif()
    set_tests_properties(${entries} PROPERTIES ENVIRONMENT "BORA=${program};MPIEXEC=${MPIEXEC_EXECUTABLE}")
endforeach()
