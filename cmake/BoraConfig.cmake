# Defines Bora::Bora. Its libraries are static, so the program that links them needs Bora's own dependencies.
if(NOT TARGET Bora::Bora)
    enable_language(C) # for the search for HDF5
    include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/BoraTargets.cmake)
endif()
