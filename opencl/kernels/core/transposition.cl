// Shuffles of packs, for any number of lanes.
#pragma once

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
#define FROM_LOW(tile, i) ((i) / (tile) % 2 ? LANES + (i) - (tile) : (i))
#define FROM_HIGH(tile, i) ((i) / (tile) % 2 ? LANES + (i) : (i) + (tile))
#define SWAP_TILES(tile)                                                                      \
    UNROLL for (int k = 0; k < size; ++k) {                                                   \
        if (k / (tile) % 2 != 0 || (tile) >= size) continue;                                  \
        const real low = SHUFFLE(rows[k], rows[k + (tile)], EACH_LANE(FROM_LOW, tile, 0));    \
        rows[k + (tile)] = SHUFFLE(rows[k], rows[k + (tile)], EACH_LANE(FROM_HIGH, tile, 0)); \
        rows[k] = low;                                                                        \
    }

// Transposes each square in `size` rows; its own inverse.
INLINE void transpose(int size, real* rows) {
#if LANES >= 8
    SWAP_TILES(4)
#endif
#if LANES >= 4
    SWAP_TILES(2)
#endif
    SWAP_TILES(1)
}

#endif
