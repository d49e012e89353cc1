#pragma once

// Every KERNEL function, so that C++ can name it.
#define BORA_KERNELS(ENTRY)     \
    ENTRY(turn_images)          \
    ENTRY(gradients)            \
    ENTRY(face_fluxes)          \
    ENTRY(turned_fluxes)        \
    ENTRY(boundary_fluxes)      \
    ENTRY(advance)              \
    ENTRY(roll_back)            \
    ENTRY(survey)               \
    ENTRY(add_source)           \
    ENTRY(eddy_cells)           \
    ENTRY(hybrid_sources)       \
    ENTRY(advance_eddies)       \
    ENTRY(roll_back_eddies)     \
    ENTRY(eddy_faces)           \
    ENTRY(eddy_boundaries)      \
    ENTRY(linearize_faces)      \
    ENTRY(linearize_boundaries) \
    ENTRY(assemble_jacobian)    \
    ENTRY(set_paces)            \
    ENTRY(imbalances)           \
    ENTRY(displace)             \
    ENTRY(measure_change)       \
    ENTRY(begin_time_step)      \
    ENTRY(block_product)        \
    ENTRY(factor_lines)         \
    ENTRY(relax_lines)          \
    ENTRY(restrict_rows)        \
    ENTRY(prolong_rows)         \
    ENTRY(merge_blocks)         \
    ENTRY(clear_values)         \
    ENTRY(combine)              \
    ENTRY(add_and_dot)          \
    ENTRY(project)              \
    ENTRY(extend_basis)         \
    ENTRY(delay_panels)         \
    ENTRY(merge_chunks)         \
    ENTRY(average_cells)        \
    ENTRY(average_values)       \
    ENTRY(sum_flow)             \
    ENTRY(add_uniform_source)   \
    ENTRY(inlet_eddies)         \
    ENTRY(pack_records)         \
    ENTRY(unpack_records)       \
    ENTRY(triad)
