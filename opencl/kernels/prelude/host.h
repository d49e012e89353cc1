// The kernels' vocabulary for the C++ compiler, inside the namespace of one instruction set and precision. Nothing here
// may use the standard library: the linker could hand this file's copy of an inline function to a processor that cannot
// run it.
#pragma once

#define IN_KERNELS
#define KERNEL static
#define GAS_KERNEL static
#define NEWTON_KERNEL static
#define LIQUID_KERNEL static
#define PROGRAM_IDENTITY 0
#define GLOBAL
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 32")
#define NO_UNROLL _Pragma("GCC unroll 1")
#define OPTION(model, name) (model).name
#define FOR_EVERY(step, item, range) for (int item = (range).first; item < (range).end; item += (step))
#define OWN_END(range) (range).end

#if defined(__AVX512F__)
#define PIECES 4
#elif defined(__AVX2__)
#define PIECES 2
#else
#define PIECES 1
#endif

#if SINGLE
#define LANES (4 * PIECES)
#define NUMBER(digits) digits##F
#define INTRINSIC(name) name##_ps
using scalar = float;
using word = __UINT32_TYPE__;
#else
#define LANES (2 * PIECES)
#define NUMBER(digits) digits
#define INTRINSIC(name) name##_pd
using scalar = double;
using word = __UINT64_TYPE__;
#endif

using real [[gnu::vector_size(LANES * sizeof(scalar))]] = scalar;
using mask = decltype(real{} < real{});
using bits [[gnu::vector_size(LANES * sizeof(scalar))]] = word;
using integers [[gnu::vector_size(LANES * sizeof(int))]] = int;
using floats [[gnu::vector_size(LANES * sizeof(float))]] = float;
#define LANE(pack, i) (pack)[i]

using pair [[gnu::vector_size(2 * sizeof(scalar))]] = scalar;
using piece [[gnu::vector_size(16)]] = scalar;
using long_piece [[gnu::vector_size(32)]] = scalar;

template <class Value>
INLINE Value read_as(const void* from) {
    Value value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

template <class Value>
INLINE void write_as(void* to, Value value) {
    __builtin_memcpy(to, &value, sizeof value);
}

#define READ(Type, from) read_as<Type>(from)
#define WRITE(Type, to, value) write_as<Type>(to, value)
#define PART_OF(pack, Type, EACH, first) read_as<Type>(reinterpret_cast<const scalar*>(&(pack)) + (first))

INLINE real splat(scalar value) { return value - real{}; }
INLINE real load(const scalar* from) { return read_as<real>(from); }
INLINE void store(scalar* to, real value) { *reinterpret_cast<real*>(to) = value; }
INLINE void fetch_soon(const void* address) { __builtin_prefetch(address); }
INLINE bits bits_of(real x) { return reinterpret_cast<bits>(x); }
INLINE real from_bits(bits x) { return reinterpret_cast<real>(x); }
INLINE real fabs(real x) { return from_bits(bits_of(x) & (~word{0} >> 1)); }
INLINE real load_parity(const int* from) { return __builtin_convertvector(read_as<integers>(from) & 1, real); }
INLINE real load_int(const int* from) { return __builtin_convertvector(read_as<integers>(from), real); }
INLINE void store_float(float* to, real value) {
    *reinterpret_cast<floats*>(to) = __builtin_convertvector(value, floats);
}

#if PIECES >= 2
INLINE long_piece join_pieces(piece low, piece high) {
    return reinterpret_cast<long_piece>(_mm256_insertf128_pd(_mm256_castpd128_pd256(reinterpret_cast<__m128d>(low)),
                                                             reinterpret_cast<__m128d>(high), 1));
}
#endif

#if PIECES == 4

INLINE real fma(real a, real b, real c) { return INTRINSIC(_mm512_fmadd)(a, b, c); }
INLINE real sqrt(real x) { return INTRINSIC(_mm512_maskz_sqrt)((1 << LANES) - 1, x); }
INLINE bool any_lane(mask condition) { return _mm512_movepi32_mask(reinterpret_cast<__m512i>(condition)) != 0; }
INLINE real join_long_pieces(long_piece low, long_piece high) {
    return reinterpret_cast<real>(_mm512_maskz_insertf64x4(0xFF, _mm512_castpd256_pd512(reinterpret_cast<__m256d>(low)),
                                                           reinterpret_cast<__m256d>(high), 1));
}

#elif PIECES == 2

INLINE real fma(real a, real b, real c) { return INTRINSIC(_mm256_fmadd)(a, b, c); }
INLINE real sqrt(real x) { return INTRINSIC(_mm256_sqrt)(x); }
INLINE bool any_lane(mask condition) { return INTRINSIC(_mm256_movemask)(reinterpret_cast<real>(condition)) != 0; }

#elif defined(__aarch64__)

#if SINGLE
#define NEON(name) name##_f32
#else
#define NEON(name) name##_f64
#endif
INLINE real fma(real a, real b, real c) { return NEON(vfmaq)(c, a, b); }
INLINE real sqrt(real x) { return NEON(vsqrtq)(x); }
INLINE bool any_lane(mask condition) { return vmaxvq_u32(reinterpret_cast<uint32x4_t>(condition)) != 0; }

#else

// SSE2 has no fused multiply-add, and so rounds differently from every other target.
INLINE real fma(real a, real b, real c) { return a * b + c; }
INLINE real sqrt(real x) { return INTRINSIC(_mm_sqrt)(x); }
INLINE bool any_lane(mask condition) { return INTRINSIC(_mm_movemask)(reinterpret_cast<real>(condition)) != 0; }

#endif

// Left to itself, GCC would convert half a pack at a time.
INLINE real load_float(const float* from) {
#if SINGLE
    return load(from);
#elif PIECES == 4
    return _mm512_maskz_cvtps_pd(0xFF, _mm256_load_ps(from));
#elif PIECES == 2
    return _mm256_cvtps_pd(_mm_load_ps(from));
#elif defined(__aarch64__)
    return vcvt_f64_f32(vld1_f32(from));
#else
    return real{from[0], from[1]};
#endif
}
