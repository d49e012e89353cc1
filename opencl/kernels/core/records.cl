// Loads and stores of one record for each lane. Pieces of records are moved whole and transposed in registers, which
// is several times faster than a processor's gather instruction.
#pragma once

#include "opencl/kernels/core/transposition.cl"

typedef struct {
    GLOBAL scalar* lane[LANES];
    int length;
} Records;

// The records that a pack of indices names, once their lowest `shift` bits are dropped.
INLINE Records records_at(GLOBAL scalar* array, int length, GLOBAL const int* indices, int shift) {
    Records records;
    records.length = length;
    UNROLL for (int i = 0; i < LANES; ++i) records.lane[i] = array + (size_t)((unsigned)indices[i] >> shift) * length;
    return records;
}

INLINE Records records_from(GLOBAL scalar* array, int length, int first) {
    Records records;
    records.length = length;
    UNROLL for (int i = 0; i < LANES; ++i) records.lane[i] = array + ((size_t)first + i) * length;
    return records;
}

// Asks for the cache lines at `offset` in those records, which a later turn of the loop will load.
INLINE void fetch_records_soon(Records records, int offset) {
    UNROLL for (int i = 0; i < LANES; ++i) fetch_soon(records.lane[i] + offset);
}

#if LANES == 1

// `offset` and `count` are even. A GPU's widest load is a piece, which must be aligned.
INLINE void load_record(Records records, int offset, int count, real* values) {
    GLOBAL const scalar* from = records.lane[0] + offset;
    int done = 0;
#if SINGLE
    UNROLL for (; (records.length | offset) % 4 == 0 && done + 4 <= count; done += 4) {
        const piece four = READ(piece, from + done);
        values[done] = four.x, values[done + 1] = four.y, values[done + 2] = four.z, values[done + 3] = four.w;
    }
#endif
    UNROLL for (; done < count; done += 2) {
        const pair two = READ(pair, from + done);
        values[done] = two.x, values[done + 1] = two.y;
    }
}

INLINE void store_record(Records records, int offset, int count, real* values) {
    GLOBAL scalar* to = records.lane[0] + offset;
    int done = 0;
#if SINGLE
    UNROLL for (; (records.length | offset) % 4 == 0 && done + 4 <= count; done += 4) {
        WRITE(piece, to + done, (piece)(values[done], values[done + 1], values[done + 2], values[done + 3]));
    }
#endif
    UNROLL for (; done < count; done += 2) WRITE(pair, to + done, (pair)(values[done], values[done + 1]));
}

#else

#define PIECE_OF(Type, i) READ(Type, records.lane[i] + offset)

// Loads `size` values of each record: a piece or, where a pack has four of those, two.
INLINE void load_pieces(Records records, int offset, int size, real* rows) {
    UNROLL for (int k = 0; k < size; ++k) {
#if PIECES == 1
        rows[k] = PIECE_OF(piece, k);
#elif PIECES == 2
        rows[k] = join_pieces(PIECE_OF(piece, k), PIECE_OF(piece, k + PIECE));
#else
        rows[k] = size > PIECE
                      ? join_long_pieces(PIECE_OF(long_piece, k), PIECE_OF(long_piece, k + 2 * PIECE))
                      : join_long_pieces(join_pieces(PIECE_OF(piece, k), PIECE_OF(piece, k + PIECE)),
                                         join_pieces(PIECE_OF(piece, k + 2 * PIECE), PIECE_OF(piece, k + 3 * PIECE)));
#endif
    }
    transpose(size, rows);
}

#define PUT(Type, EACH, first) WRITE(Type, records.lane[k + (first)] + offset, PART_OF(rows[k], Type, EACH, first))
#if PIECES == 1
#define PUT_ALL(Type, EACH) PUT(Type, EACH, 0)
#elif PIECES == 2
#define PUT_ALL(Type, EACH) PUT(Type, EACH, 0), PUT(Type, EACH, PIECE)
#else
#define PUT_ALL(Type, EACH) \
    PUT(Type, EACH, 0), PUT(Type, EACH, PIECE), PUT(Type, EACH, 2 * PIECE), PUT(Type, EACH, 3 * PIECE)
#endif

// Stores the first `count` of those values.
INLINE void store_pieces(Records records, int offset, int size, int count, real* rows) {
    transpose(size, rows);
    UNROLL for (int k = 0; k < size; ++k) {
        if (count < PIECE) {
            PUT_ALL(pair, LIST_2);
        } else if (size == PIECE) {
            PUT_ALL(piece, EACH_OF_PIECE);
        } else {
#if PIECES == 4
            PUT(long_piece, EACH_OF_LONG_PIECE, 0), PUT(long_piece, EACH_OF_LONG_PIECE, 2 * PIECE);
#endif
        }
    }
}

enum { STRIDE = PIECES == 4 ? 2 * PIECE : PIECE };

// `offset` and `count` are even. It may read, and ignore, up to a piece beyond them.
INLINE void load_record(Records records, int offset, int count, real* values) {
    UNROLL for (int done = 0; done < count; done += STRIDE) {
        real rows[STRIDE];
        if (count - done > PIECE) {
            load_pieces(records, offset + done, STRIDE, rows);
        } else {
            load_pieces(records, offset + done, PIECE, rows);
        }
        UNROLL for (int k = 0; k < STRIDE; ++k) {
            if (done + k < count) values[done + k] = rows[k];
        }
    }
}

INLINE void store_record(Records records, int offset, int count, real* values) {
    UNROLL for (int done = 0; done < count; done += PIECE) {
        const bool is_long = done / STRIDE * STRIDE + STRIDE <= count;
        if (is_long && done % STRIDE != 0) continue;
        real rows[STRIDE];
        UNROLL for (int k = 0; k < STRIDE; ++k) rows[k] = values[done + k < count ? done + k : done + k % 2];
        if (is_long) {
            store_pieces(records, offset + done, STRIDE, STRIDE, rows);
        } else {
            store_pieces(records, offset + done, PIECE, count - done, rows);
        }
    }
}

#endif

typedef struct {
    real a, b;
} Two;

typedef struct {
    Two low, high;
} Four;

INLINE Two load_two(Records records, int offset) {
    real at[2];
    load_record(records, offset, 2, at);
    const Two values = {at[0], at[1]};
    return values;
}

INLINE Four load_four(Records records, int offset) {
    real at[4];
    load_record(records, offset, 4, at);
    const Four values = {{at[0], at[1]}, {at[2], at[3]}};
    return values;
}

INLINE void store_two(Records records, int offset, Two values) {
    real at[2] = {values.a, values.b};
    store_record(records, offset, 2, at);
}

INLINE void store_four(Records records, int offset, Four values) {
    real at[4] = {values.low.a, values.low.b, values.high.a, values.high.b};
    store_record(records, offset, 4, at);
}
