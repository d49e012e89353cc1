file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(bora_mesh_io STATIC ${sources})
compile_in_units(bora_mesh_io)
target_link_libraries(bora_mesh_io PUBLIC bora_support PRIVATE bora::cgns nanoflann::nanoflann LibLZMA::LibLZMA ZLIB::ZLIB)
