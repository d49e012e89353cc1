file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bora_partition STATIC ${sources})
compile_in_units(bora_partition)
target_link_libraries(bora_partition PUBLIC bora_mesh_io PRIVATE bora::metis bora::ptscotch Eigen3::Eigen)
