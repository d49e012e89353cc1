// The five variables of a gas, in primitive and conserved form, and their records.
#pragma once

#include "opencl/kernels/core/packed.cl"
#include "opencl/kernels/core/records.cl"

typedef struct {
    real density;
    Vector velocity;
    real pressure;
} Primitive;

typedef struct {
    real mass;
    Vector momentum;
    real energy;
} Conserved;

// Either is a vector of five; this defines NAME(), and its linear algebra.
#define DEFINE_VECTOR_OF_FIVE(Type, name, first, middle, last)                                   \
    INLINE Type name(real a, Vector b, real c) {                                                 \
        const Type result = {a, b, c};                                                           \
        return result;                                                                           \
    }                                                                                            \
    INLINE Type name##_plus(Type a, Type b) {                                                    \
        return name(a.first + b.first, plus(a.middle, b.middle), a.last + b.last);               \
    }                                                                                            \
    INLINE Type name##_minus(Type a, Type b) {                                                   \
        return name(a.first - b.first, minus(a.middle, b.middle), a.last - b.last);              \
    }                                                                                            \
    INLINE Type name##_times(real factor, Type a) {                                              \
        return name(factor * a.first, times(factor, a.middle), factor * a.last);                 \
    }                                                                                            \
    INLINE Type name##_plus_times(Type a, real factor, Type b) {                                 \
        return name(fma(factor, b.first, a.first), plus_times(a.middle, factor, b.middle),       \
                    fma(factor, b.last, a.last));                                                \
    }                                                                                            \
    INLINE Type choose_##name(mask condition, Type a, Type b) {                                  \
        return name(condition ? a.first : b.first, choose_vector(condition, a.middle, b.middle), \
                    condition ? a.last : b.last);                                                \
    }

DEFINE_VECTOR_OF_FIVE(Primitive, primitive, density, velocity, pressure)
DEFINE_VECTOR_OF_FIVE(Conserved, conserved, mass, momentum, energy)

#define ZERO_PRIMITIVE primitive(ZERO, ZERO_VECTOR, ZERO)
#define ZERO_CONSERVED conserved(ZERO, ZERO_VECTOR, ZERO)

INLINE Primitive datum_of(Datum datum) {
    const scalar* velocity = datum.velocity;
    return primitive(splat(datum.density), vector(splat(velocity[0]), splat(velocity[1]), splat(velocity[2])),
                     splat(datum.pressure));
}

// Sound is lost in the round-off of a whole value in single precision, so differences are taken between departures.
INLINE Primitive whole(Datum datum, Primitive departure) {
    return SINGLE ? primitive_plus(departure, datum_of(datum)) : departure;
}

// The records of states, steps and fluxes all start with five values and one more.
typedef struct {
    Primitive five;
    real sixth;
} Six;

INLINE Six load_six(Records records) {
    real at[6];
    load_record(records, 0, 6, at);
    const Six six = {primitive(at[0], vector(at[1], at[2], at[3]), at[4]), at[5]};
    return six;
}

INLINE void store_six(Records records, real first, Vector middle, real fifth, real sixth) {
    real at[6] = {first, middle.x, middle.y, middle.z, fifth, sixth};
    store_record(records, 0, 6, at);
}

typedef struct {
    Primitive value, departure;
    real caution;
} State;

INLINE State load_state(Datum datum, Records records) {
    const Six six = load_six(records);
    const State state = {whole(datum, six.five), six.five, six.sixth};
    return state;
}

INLINE void store_state(Records records, Primitive departure, real caution) {
    store_six(records, departure.density, departure.velocity, departure.pressure, caution);
}

// What passes through a face, and how fast it can change the cells on either side.
typedef struct {
    Conserved flow;
    real speed;
} Flux;

INLINE Flux make_flux(Conserved flow, real speed) {
    const Flux result = {flow, speed};
    return result;
}

INLINE Flux load_flux(Records records) {
    const Six six = load_six(records);
    return make_flux(conserved(six.five.density, six.five.velocity, six.five.pressure), six.sixth);
}

INLINE void store_flux(Records records, Flux flux) {
    store_six(records, flux.flow.mass, flux.flow.momentum, flux.flow.energy, flux.speed);
}

INLINE Conserved load_conserved(GLOBAL const scalar* array, int item) {
    GLOBAL const scalar* from = array + packed(item, 5);
    return conserved(load(from), load_vector(from + BLOCK), load(from + 4 * BLOCK));
}

INLINE void store_conserved(GLOBAL scalar* array, int item, Conserved value) {
    GLOBAL scalar* to = array + packed(item, 5);
    store(to, value.mass);
    store_vector(to + BLOCK, value.momentum);
    store(to + 4 * BLOCK, value.energy);
}

INLINE Primitive turned(Matrix turn, Primitive q) { return primitive(q.density, apply(turn, q.velocity), q.pressure); }
