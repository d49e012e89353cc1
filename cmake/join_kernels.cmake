# Joins opencl/kernels into one text: cmake -DROOT=<source tree> -DOUT=<folder> -P join_kernels.cmake
# Each file is taken once, after those that it includes. An include may be a pattern, such as "flux/*.cl".

function(join pattern)
    file(GLOB paths ${ROOT}/${pattern})
    if(NOT paths)
        message(FATAL_ERROR "no kernel file matches ${pattern}")
    endif()
    foreach(path IN LISTS paths)
        get_property(is_joined GLOBAL PROPERTY joined:${path})
        if(is_joined)
            continue()
        endif()
        set_property(GLOBAL PROPERTY joined:${path} TRUE)
        file(READ ${path} text)
        string(REGEX MATCHALL "#include \"[^\"]*\"" includes "${text}")
        foreach(include IN LISTS includes)
            string(REGEX REPLACE "#include \"(.*)\"" "\\1" included "${include}")
            join(${included})
        endforeach()
        string(REGEX REPLACE "#include \"[^\"]*\"|#pragma once" "" text "${text}")
        file(RELATIVE_PATH name ${ROOT} ${path})
        set_property(GLOBAL APPEND_STRING PROPERTY program "#line 1 \"${name}\"\n${text}")
    endforeach()
endfunction()

join(opencl/kernels/prelude/opencl.cl)
get_property(prelude GLOBAL PROPERTY program)
set_property(GLOBAL PROPERTY program "")
join(opencl/kernels/arguments.h)
join(opencl/kernels/core/*.cl)
file(GLOB folders RELATIVE ${ROOT} ${ROOT}/opencl/kernels/*)
foreach(folder IN LISTS folders)
    if(IS_DIRECTORY ${ROOT}/${folder})
        join(${folder}/*.cl)
    endif()
endforeach()
get_property(kernels GLOBAL PROPERTY program)

# A bare 0.5 is a double, which a program in single precision must not have.
string(REGEX REPLACE "([^A-Za-z0-9_.])([0-9]+\\.[0-9]+(e-?[0-9]+)?|[0-9]+e-?[0-9]+)" "\\1NUMBER(\\2)" kernels "${kernels}")

# GCC 12 keeps a const struct in memory, and copies it there in pieces that stall the loads that follow.
string(REGEX REPLACE "([^A-Za-z0-9_])const ([A-Z][a-z][A-Za-z]* )" "\\1\\2" for_host "${kernels}")

file(WRITE ${OUT}/host_program.cl "${for_host}")
file(WRITE ${OUT}/opencl_program.inc "R\"KERNELS(${prelude}${kernels})KERNELS\"\n")
