// The kernels' vocabulary for an OpenCL compiler, which is given SINGLE, LANES, PROGRAM_IDENTITY and each OPTION_name.
#pragma once
#pragma OPENCL FP_CONTRACT OFF

#if SINGLE
#define FLOATING(count) float##count
#define SIGNED(count) int##count
#define UNSIGNED(count) uint##count
#define NUMBER(digits) digits##f
#define PIECES (LANES / 4)
typedef float scalar;
typedef float4 piece;
typedef float8 long_piece;
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define FLOATING(count) double##count
#define SIGNED(count) long##count
#define UNSIGNED(count) ulong##count
#define NUMBER(digits) digits
#define PIECES (LANES / 2)
typedef double scalar;
typedef double2 piece;
typedef double4 long_piece;
#endif

// The driver would emulate it with dozens of instructions.
#ifdef LACKS_FMA
#undef fma
#define fma(a, b, c) ((a) * (b) + (c))
#endif

#define IN_KERNELS

// A program leaves out the kernels of other solvers, which saves a compiler's time and an FPGA's area.
#define KERNEL __kernel
#if OPTION_incompressible
#define GAS_KERNEL static
#define LIQUID_KERNEL __kernel
#else
#define GAS_KERNEL __kernel
#define LIQUID_KERNEL static
#endif
#if OPTION_dense
#define NEWTON_KERNEL __kernel
#else
#define NEWTON_KERNEL static
#endif

#define GLOBAL __global
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("unroll")
#define NO_UNROLL _Pragma("unroll 1")
#define OPTION(model, name) OPTION_##name

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)

typedef FLOATING(2) pair;

#if LANES == 1

#define FOR_EVERY(step, item, range) \
    for (int item = range.first + (int)get_global_id(0); item < range.end; item = range.end)
#define OWN_END(range) range.end

typedef scalar real;
typedef int mask;
typedef UNSIGNED() bits;
#define LANE(pack, i) (pack)
#define READ(Type, from) (*(GLOBAL const Type*)(from))
#define WRITE(Type, to, value) (*(GLOBAL Type*)(to) = (value))

INLINE real load(GLOBAL const scalar* from) { return *from; }
INLINE real load_float(GLOBAL const float* from) { return *from; }
INLINE real load_parity(GLOBAL const int* from) { return *from & 1; }
INLINE real load_int(GLOBAL const int* from) { return *from; }
INLINE void store_float(GLOBAL float* to, real value) { *to = (float)value; }
INLINE bits bits_of(real x) { return PASTE(as_, UNSIGNED())(x); }
INLINE real from_bits(bits x) { return PASTE(as_, FLOATING())(x); }
INLINE void store(GLOBAL scalar* to, real value) { *to = value; }
INLINE bool any_lane(mask condition) { return condition; }
INLINE void fetch_soon(GLOBAL const void* address) {}

#else

#define FOR_EVERY(step, item, range)                                                                          \
    for (int item = range.first + (int)get_global_id(0) * range.run, stop = min(item + range.run, range.end); \
         item < stop; item += (step))
#define OWN_END(range) stop

#define WITH_COUNT(Type, count) Type(count)
#define WIDE(Type) WITH_COUNT(Type, LANES)

typedef WIDE(FLOATING) real;
typedef WIDE(SIGNED) mask;
typedef WIDE(UNSIGNED) bits;
typedef PASTE(float, LANES) floats;
typedef PASTE(int, LANES) integers;
#define LANE(pack, i) (pack)[i]

typedef pair __attribute__((aligned(8))) loose_pair;
typedef piece __attribute__((aligned(8))) loose_piece;
typedef long_piece __attribute__((aligned(8))) loose_long_piece;
#define READ(Type, from) (*(GLOBAL const loose_##Type*)(from))
#define WRITE(Type, to, value) (*(GLOBAL loose_##Type*)(to) = (value))
#define PART_OF(pack, Type, EACH, first) SHUFFLE(pack, pack, EACH(SAME, 0, first))

INLINE real load(GLOBAL const scalar* from) { return *(GLOBAL const real*)from; }
INLINE real load_float(GLOBAL const float* from) { return __builtin_convertvector(*(GLOBAL const floats*)from, real); }
INLINE real load_int(GLOBAL const int* from) { return __builtin_convertvector(*(GLOBAL const integers*)from, real); }
INLINE real load_parity(GLOBAL const int* from) {
    return __builtin_convertvector(*(GLOBAL const integers*)from & 1, real);
}
INLINE void store(GLOBAL scalar* to, real value) { *(GLOBAL real*)to = value; }
INLINE void store_float(GLOBAL float* to, real value) { *(GLOBAL floats*)to = __builtin_convertvector(value, floats); }
INLINE bits bits_of(real x) { return PASTE(as_, WIDE(UNSIGNED))(x); }
INLINE real from_bits(bits x) { return PASTE(as_, WIDE(FLOATING))(x); }
INLINE bool any_lane(mask condition) { return any(condition); }
INLINE void fetch_soon(GLOBAL const void* address) {
#if defined(__x86_64__) || defined(__aarch64__)  // an intermediate language has no such instruction
    __builtin_prefetch(address);
#endif
}
#define join_pieces(low, high) (long_piece)(low, high)
#define join_long_pieces(low, high) (real)(low, high)

#endif

INLINE real splat(scalar value) { return (real)(value); }
