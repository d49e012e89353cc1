// Shuffles of packs, for any number of lanes.
#pragma once

// A piece has 16 bytes, and a pack is PIECES of them.
enum { PIECE = 16 / sizeof(scalar) };

#if LANES > 1

#define SHUFFLE __builtin_shufflevector
#define LIST_2(F, n, i) F(n, i), F(n, (i) + 1)
#define LIST_4(F, n, i) LIST_2(F, n, i), LIST_2(F, n, (i) + 2)
#define LIST_8(F, n, i) LIST_4(F, n, i), LIST_4(F, n, (i) + 4)
#define LIST_16(F, n, i) LIST_8(F, n, i), LIST_8(F, n, (i) + 8)
#if LANES == 2
#define EACH_LANE LIST_2
#elif LANES == 4
#define EACH_LANE LIST_4
#elif LANES == 8
#define EACH_LANE LIST_8
#else
#define EACH_LANE LIST_16
#endif
#if SINGLE
#define EACH_OF_PIECE LIST_4
#define EACH_OF_LONG_PIECE LIST_8
#else
#define EACH_OF_PIECE LIST_2
#define EACH_OF_LONG_PIECE LIST_4
#endif

#define SAME(unused, i) (i)
#define ZIPPED(half, i) ((i) / PIECE * PIECE + (half) * (PIECE / 2) + (i) % PIECE / 2 + (i) % 2 * LANES)
#define SWAPPED(half, i) ((i) / PIECE % 2 ? LANES + (i) - (1 - (half)) * PIECE : (i) + (half)*PIECE)

// Interleaves rows within each piece, which is one instruction on every processor.
INLINE void zip_rows(real* rows) {
    real zipped[PIECE];
    UNROLL for (int k = 0; k < PIECE / 2; ++k) {
        zipped[2 * k] = SHUFFLE(rows[k], rows[k + PIECE / 2], EACH_LANE(ZIPPED, 0, 0));
        zipped[2 * k + 1] = SHUFFLE(rows[k], rows[k + PIECE / 2], EACH_LANE(ZIPPED, 1, 0));
    }
    UNROLL for (int k = 0; k < PIECE; ++k) rows[k] = zipped[k];
}

// Transposes each square in `size` rows, which are as many as one piece or two have values; its own inverse.
INLINE void transpose(int size, real* rows) {
#if PIECES == 4
    UNROLL for (int k = 0; k < size - PIECE; ++k) {
        const real low = SHUFFLE(rows[k], rows[k + PIECE], EACH_LANE(SWAPPED, 0, 0));
        rows[k + PIECE] = SHUFFLE(rows[k], rows[k + PIECE], EACH_LANE(SWAPPED, 1, 0));
        rows[k] = low;
    }
#endif
    UNROLL for (int first = 0; first < size; first += PIECE) {
        zip_rows(rows + first);
        if (SINGLE) zip_rows(rows + first);
    }
}

#endif
