/* The encoder's half of kernel_body.h. It prices a shortlist of predictors on each segment, and
 * takes the cheapest. */

enum {
    SHORTLIST = 31,     /* a longer one makes smaller tables, more slowly */
    SAMPLE_STRIDE = 17, /* a prime, so that the sample visits every file and rank */
    DEAREST_MISS = 3
};

typedef struct candidate {
    uint32_t back[3];
    uint32_t rank;
} candidate;

/* The most useful predictors whose rows lie within the block, grouped by formula. */
typedef struct shortlist {
    candidate candidates[MNTB_FORMULAS][SHORTLIST];
    size_t counts[MNTB_FORMULAS];
    uint8_t numbers[SHORTLIST + 1]; /* by rank; MNTB_ZERO has rank 0 */
    size_t expiry; /* the place in the block from which a more useful one can be had */
} shortlist;

static void make_shortlist(const mntb_predictor *predictors, size_t row, shortlist *list)
{
    memset(list->counts, 0, sizeof list->counts);
    list->numbers[0] = 0;
    list->expiry = SIZE_MAX;
    for (uint32_t i = 0, rank = 1; i < MNTB_PREDICTORS && rank <= SHORTLIST; i++) {
        uint32_t number = (MNTB_CODEC_2_PREDICTORS + i) % MNTB_PREDICTORS;
        const mntb_predictor *each = &predictors[number];
        if (each->reach > row) {
            list->expiry = each->reach < list->expiry ? each->reach : list->expiry;
        } else if (number) {
            list->candidates[each->formula][list->counts[each->formula]++] =
                (candidate){{each->back[0], each->back[1], each->back[2]}, rank};
            list->numbers[rank++] = (uint8_t)number;
        }
    }
}

typedef struct segment {
    vector codes[PARTS], matters[PARTS];
    vector in_row[PARTS]; /* 0xff up to the end of the row, and then zeros */
    uint8_t *place;
} segment;

INLINE segment segment_at(mntb_code_rows rows, size_t row, size_t column)
{
    static const uint64_t ones_then_zeros[2 * MNTB_SEGMENT / 8] = {
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX,
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    size_t excess = column + MNTB_SEGMENT > rows.area ? column + MNTB_SEGMENT - rows.area : 0;
    segment wanted = {.place = rows.codes + row + column};
    EACH_PART(i)
    {
        wanted.in_row[i] = load((const uint8_t *)ones_then_zeros + excess + i * WIDTH);
        wanted.codes[i] = load(wanted.place + i * WIDTH);
        wanted.matters[i] = load(rows.matters + row + column + i * WIDTH) & wanted.in_row[i];
    }
    return wanted;
}

/* Roughly what the misses cost: 2 for a miss by one move, and 3 for a worse one. */
INLINE uint32_t price(const segment *wanted, mntb_formula formula, const uint32_t back[3])
{
    vector costs = {0};
    EACH_PART(i)
    {
        vector code = wanted->codes[i], guess = predict(formula, back, wanted->place + i * WIDTH);
        costs += least(least(code - guess, guess - code), wanted->matters[i] & DEAREST_MISS);
    }
    return (uint32_t)sum_of(costs);
}

/* Returns the least price << 8, plus the first rank that has it. */
INLINE uint32_t cheapest(const shortlist *list, const segment *wanted)
{
    uint32_t best = price(wanted, MNTB_ZERO, (uint32_t[3]){0}) << 8;
    if (!best)
        return 0;
#pragma GCC unroll 4
    for (mntb_formula formula = MNTB_SELECT; formula > MNTB_ZERO; formula--)
        for (size_t i = 0; i < list->counts[formula]; i++) {
            const candidate *each = &list->candidates[formula][i];
            uint32_t score = price(wanted, formula, each->back) << 8 | each->rank;
            best = score < best ? score : best;
        }
    return best;
}

static uint64_t estimate(const mntb_predictor *predictors, mntb_code_rows rows)
{
    shortlist list = {.expiry = 0};
    uint64_t total = 0;
    for (size_t row = rows.area; row < rows.count; row += SAMPLE_STRIDE * rows.area) {
        if (row >= list.expiry)
            make_shortlist(predictors, row, &list);
        for (size_t column = 0; column < rows.area; column += MNTB_SEGMENT) {
            segment wanted = segment_at(rows, row, column);
            total += cheapest(&list, &wanted) >> 8;
        }
    }
    return total;
}

/* Returns a bit for each miss. */
INLINE uint64_t put_misses(uint8_t *end[MNTB_STREAMS], vector code, vector guess)
{
    const vector zero = {0};
    uint64_t misses = nonzero_bits(code ^ guess), changed = misses & nonzero_bits(guess);
    vector twice = code - guess + 2 * MNTB_CHANGE_TO_ZERO, escape = zero + MNTB_CHANGE_ESCAPES;
    vector change = where_equal(twice & 1, zero, least(twice >> 1, escape), escape);
    change = where_equal(code, zero, zero + MNTB_CHANGE_TO_ZERO, change);
    uint64_t literals = misses & ~(changed & nonzero_bits(change ^ escape));
    end[MNTB_CHANGES] += store_chosen(end[MNTB_CHANGES], change, changed);
    end[MNTB_LITERALS] += store_chosen(end[MNTB_LITERALS], code, literals);
    return misses;
}

INLINE void put_segment(uint8_t *end[MNTB_STREAMS], const segment *wanted,
                        const mntb_predictor *predictors, int number)
{
    mntb_predictor predictor = predictors[number];
    vector guesses[PARTS];
    EACH_PART(i)
    guesses[i] = predict(predictor.formula, predictor.back, wanted->place + i * WIDTH);
    uint64_t misses = 0;
    EACH_PART(i)
    {
        vector code = where_equal(wanted->matters[i], (vector){0}, guesses[i], wanted->codes[i]);
        vector kept = where_equal(wanted->in_row[i], (vector){0}, wanted->codes[i], code);
        memcpy(wanted->place + i * WIDTH, &kept, WIDTH);
        misses |= put_misses(end, code, guesses[i]) << i * WIDTH;
    }
    *end[MNTB_MODES]++ = (uint8_t)(2 * number + (misses != 0));
    uint64_t in_order = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(misses) : misses;
    vector masks = (vector)(words){in_order};
    uint64_t groups = nonzero_bits(masks);
    end[MNTB_MASKS] += store_chosen(end[MNTB_MASKS], masks, groups);
    *end[MNTB_GROUPS] = (uint8_t)groups;
    end[MNTB_GROUPS] += groups != 0;
}

static void encode(const mntb_predictor *predictors, mntb_code_rows rows, mntb_streams *out)
{
    uint8_t *end[MNTB_STREAMS];
    memcpy(end, out->end, sizeof end);
    shortlist list = {.expiry = 0};
    int number = 0;
    for (size_t row = 0; row < rows.count; row += rows.area) {
        if (row >= list.expiry)
            make_shortlist(predictors, row, &list);
        for (size_t column = 0; column < rows.area; column += MNTB_SEGMENT) {
            segment wanted = segment_at(rows, row, column);
            /* The last predictor stays for as long as it is exact. */
            if (price(&wanted, predictors[number].formula, predictors[number].back))
                number = list.numbers[cheapest(&list, &wanted) & 0xff];
            put_segment(end, &wanted, predictors, number);
        }
    }
    memcpy(out->end, end, sizeof end);
}

static int split(const int16_t *restrict values, mntb_code_rows rows)
{
    uint8_t *restrict codes = rows.codes, *restrict matters = rows.matters;
    int16_t most = MNTB_SLICE_DRAW;
    for (size_t i = 0; i < rows.count; i++) {
        matters[i] = values[i] == MNTB_SLICE_ILLEGAL ? 0 : 0xff;
        codes[i] = (uint8_t)(values[i] + 1) & matters[i];
        most = (int16_t)(values[i] > most ? values[i] : most);
    }
    if (most >= UINT8_MAX) {
        for (size_t i = 0; i < rows.count; i++)
            codes[rows.count + i] = (uint8_t)((uint16_t)(values[i] + 1) >> 8) & matters[i];
        memcpy(matters + rows.count, matters, rows.count);
    }
    return most + 1;
}
