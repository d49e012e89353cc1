// What a smooth face needs of its two cells' gradients. Taken one variable at a time, their thirty values never have to
// be in registers together.
#pragma once

#include "opencl/kernels/gas/roughness.cl"

typedef struct {
    real left_step, right_step;  // from each cell's centre to the face's
    real bend;                   // the right cell's change from centre to centre, less the left's
    Vector sum;                  // of the gradients
} Projection;

typedef struct {
    Projection of[5];
} Projections;

#define PROJECTED(all, part) \
    primitive((all)->of[0].part, vector((all)->of[1].part, (all)->of[2].part, (all)->of[3].part), (all)->of[4].part)

INLINE void project_variable(Model gas, Vector left, Vector right, Vector left_offset, Vector right_offset,
                             Projection* result) {
    result->left_step = inner(left, left_offset);
    result->right_step = inner(right, right_offset);
    if (OPTION(gas, central)) result->bend = inner(minus(right, left), minus(left_offset, right_offset));
    result->sum = plus(left, right);
}

INLINE Projections projections_of(Model gas, Side left, Side right) {
    Projections all;
    UNROLL for (int k = 0; k < 5; ++k) project_variable(gas, slope_of(left.gradient, k), slope_of(right.gradient, k),
                                                        left.offset, right.offset, all.of + k);
    return all;
}

// `cells` and `offsets` are one face's, left and then right. Returns whether any lane is rough.
INLINE bool load_projections(Model gas, GLOBAL const int* cells, GLOBAL const float* offsets, GLOBAL scalar* slopes,
                             Projections* all) {
    const Records left = records_at(slopes, GRADIENT_RECORD, cells, 0);
    const Records right = records_at(slopes, GRADIENT_RECORD, cells + BLOCK, 0);
    const Vector left_offset = load_float_vector(offsets), right_offset = load_float_vector(offsets + 3 * BLOCK);
    UNROLL for (int k = 0; k < 5; ++k)
        project_variable(gas, load_slope(left, k), load_slope(right, k), left_offset, right_offset, all->of + k);
    return any_lane(is_rough(larger(fabs(load_roughness(left)), fabs(load_roughness(right)))));
}
