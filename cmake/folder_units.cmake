# Compiles each folder's sources as one unit. Most of a file's time goes to the libraries' headers, so this builds and
# lints several times sooner. In return, a name that is private to a file must be unique in its folder.
function(compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${BORA_BY_FOLDER} UNITY_BUILD_MODE GROUP)
endfunction()
