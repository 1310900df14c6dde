/* The encoder's kernel, written once. The file that includes this one defines KERNEL, a `vector` of
 * bytes, and least, greatest, nonzero_bits, sum_of and store_chosen for it. */
#define INLINE static inline __attribute__((always_inline))
#define EACH_PART(i) _Pragma("GCC unroll 4") for (size_t i = 0; i < PARTS; i++)

enum {
    WIDTH = sizeof(vector),
    PARTS = MNTB_SEGMENT / WIDTH
};

INLINE vector load(const uint8_t *bytes)
{
    vector loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

INLINE vector median(vector a, vector b, vector c)
{
    return greatest(least(a, b), least(greatest(a, b), c));
}

INLINE vector predict(const mntb_predictor *predictor, int rows, const uint8_t *codes)
{
    if (rows < 2)
        return rows ? load(codes - predictor->back[0]) : (vector){0};
    vector a = load(codes - predictor->back[0]), b = load(codes - predictor->back[1]);
    if (rows == 3)
        return median(a, b, load(codes - predictor->back[2]));
    return a + b - median(a, b, load(codes - predictor->reach));
}

/* A segment to be coded. Nothing past the end of its row matters. */
typedef struct segment {
    uint8_t *place;
    vector codes[PARTS], matters[PARTS];
} segment;

/* Roughly what the misses cost: one by more than a move is dearer. */
INLINE int price(const segment *wanted, const mntb_predictor *predictor, int rows)
{
    vector costs = {0};
    EACH_PART(i)
    {
        vector code = wanted->codes[i], guess = predict(predictor, rows, wanted->place + i * WIDTH);
        costs += least(greatest(code, guess) - least(code, guess), wanted->matters[i] & 3);
    }
    return sum_of(costs);
}

INLINE int choose_predictor(const mntb_predictor *predictors, const segment *wanted, size_t row)
{
    int best = price(wanted, predictors, 0) << 8;
    if (!best)
        return 0;
#pragma GCC unroll 64
    for (int i = 1; i < MNTB_PREDICTORS; i++) {
        if (predictors[i].reach <= row) {
            int score = price(wanted, &predictors[i], i < 17 ? 1 : i < 28 ? 2 : 3) << 8 | i;
            best = score < best ? score : best;
        }
        if (i % 4 == 0 && best >> 8 == 0)
            break;
    }
    return best & 0xff;
}

INLINE void put_mask(mntb_stream_ends *out, uint64_t mask)
{
    unsigned groups = 0;
    for (int group = 0; group < MNTB_SEGMENT / 8; group++) {
        uint8_t bits = (uint8_t)(mask >> 8 * group);
        groups |= (unsigned)(bits != 0) << group;
        *out->next[MNTB_MASKS] = bits;
        out->next[MNTB_MASKS] += bits != 0;
    }
    *out->next[MNTB_GROUPS]++ = (uint8_t)groups;
}

/* Returns the mask of the misses. */
INLINE uint64_t put_misses(mntb_stream_ends *out, vector code, vector guess)
{
    uint64_t misses = nonzero_bits(code ^ guess);
    vector twice = code - guess + 2 * MNTB_CHANGE_TO_ZERO;
    vector escapes = (vector)(((twice & 1) != 0) | (twice >= 2 * MNTB_CHANGE_ESCAPES));
    vector to_zero = (vector)(code == 0);
    vector change = (((twice >> 1) | escapes) & MNTB_CHANGE_ESCAPES & ~to_zero) |
                    (MNTB_CHANGE_TO_ZERO & to_zero);
    uint64_t changed = misses & nonzero_bits(guess);
    out->next[MNTB_CHANGES] += store_chosen(out->next[MNTB_CHANGES], change, changed);
    out->next[MNTB_LITERALS] += store_chosen(
        out->next[MNTB_LITERALS], code, misses & (~changed | nonzero_bits(escapes & ~to_zero)));
    return misses;
}

static void transform(const mntb_predictor *predictors, size_t area, mntb_code_rows rows,
                      size_t count, mntb_stream_ends *ends)
{
    uint8_t ones_then_zeros[2 * MNTB_SEGMENT] = {0};
    memset(ones_then_zeros, 0xff, MNTB_SEGMENT);
    mntb_stream_ends out = *ends;
    for (size_t row = 0; row < count; row += area)
        for (size_t first = row, end = row + area; first < end; first += MNTB_SEGMENT) {
            size_t excess = first + MNTB_SEGMENT > end ? first + MNTB_SEGMENT - end : 0;
            const uint8_t *in_row = ones_then_zeros + excess;
            segment wanted = {.place = rows.codes + first};
            EACH_PART(i)
            {
                wanted.codes[i] = load(wanted.place + i * WIDTH);
                wanted.matters[i] =
                    load(rows.matters + first + i * WIDTH) & load(in_row + i * WIDTH);
            }
            int number = choose_predictor(predictors, &wanted, row);
            const mntb_predictor *predictor = &predictors[number];
            uint64_t mask = 0;
            EACH_PART(i)
            {
                vector guess = predict(predictor, predictor->rows, wanted.place + i * WIDTH);
                vector misses = (wanted.codes[i] ^ guess) & wanted.matters[i];
                vector kept = wanted.codes[i] ^
                              ((wanted.codes[i] ^ guess ^ misses) & load(in_row + i * WIDTH));
                memcpy(wanted.place + i * WIDTH, &kept, WIDTH);
                mask |= put_misses(&out, guess ^ misses, guess) << i * WIDTH;
            }
            *out.next[MNTB_MODES]++ = (uint8_t)(2 * number + (mask != 0));
            if (mask)
                put_mask(&out, mask);
        }
    *ends = out;
}

static int split(const int16_t *restrict values, size_t count, mntb_code_rows rows)
{
    uint8_t *restrict codes = rows.codes, *restrict matters = rows.matters;
    int16_t most = MNTB_SLICE_DRAW;
    for (size_t i = 0; i < count; i++) {
        matters[i] = values[i] == MNTB_SLICE_ILLEGAL ? 0 : 0xff;
        codes[i] = (uint8_t)(values[i] + 1) & matters[i];
        most = (int16_t)(values[i] > most ? values[i] : most);
    }
    if (most >= UINT8_MAX) {
        for (size_t i = 0; i < count; i++)
            codes[count + i] = (uint8_t)((uint16_t)(values[i] + 1) >> 8) & matters[i];
        memcpy(matters + count, matters, count);
    }
    return most + 1;
}

const mntb_encoder_kernel KERNEL = {split, transform};
