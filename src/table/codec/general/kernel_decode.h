/* The decoder's half of kernel_body.h. The streams may hold any bytes. A segment takes no more than
 * MNTB_SEGMENT bytes from a stream, so one test after each keeps every read within the slack. */

INLINE vector take_chosen(const uint8_t **next, uint64_t chosen)
{
    vector bytes = load_chosen(*next, chosen);
    *next += __builtin_popcountll(chosen);
    return bytes;
}

INLINE uint64_t take_misses(const uint8_t *next[MNTB_STREAMS])
{
    vector masks = take_chosen(&next[MNTB_MASKS], *next[MNTB_GROUPS]++);
    uint64_t misses;
    memcpy(&misses, &masks, sizeof misses);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(misses) : misses;
}

INLINE vector correct(vector guess, uint64_t misses, const uint8_t *next[MNTB_STREAMS])
{
    const vector zero = {0}, to_zero = zero + MNTB_CHANGE_TO_ZERO;
    uint64_t changed = misses & nonzero_bits(guess);
    /* The stream has 1 more than each change, so that 0 can stand for none. */
    vector change = take_chosen(&next[MNTB_CHANGES], changed), step = change - 1 - to_zero;
    vector code =
        where_equal(change, zero, guess, where_equal(step, zero, zero, guess + step + step));
    vector unless_escaped = change ^ (MNTB_CHANGE_ESCAPES + 1);
    uint64_t literals = misses & ~(changed & nonzero_bits(unless_escaped));
    if (!literals)
        return code;
    return where_equal(unless_escaped, zero, zero, code) |
           take_chosen(&next[MNTB_LITERALS], literals);
}

static bool decode(const mntb_predictor *predictors, const mntb_streams *in, size_t area,
                   size_t count, uint8_t *codes)
{
    const uint8_t *next[MNTB_STREAMS];
    for (int i = 0; i < MNTB_STREAMS; i++)
        next[i] = in->first[i];
    for (size_t row = 0; row < count; row += area)
        for (size_t first = row; first < row + area; first += MNTB_SEGMENT) {
            unsigned mode = *next[MNTB_MODES]++;
            uint64_t misses = mode & 1 ? take_misses(next) : 0;
            size_t left = row + area - first;
            if (mode / 2 >= MNTB_PREDICTORS || predictors[mode / 2].reach > row ||
                (left < MNTB_SEGMENT && misses >> left))
                return false;
            mntb_predictor predictor = predictors[mode / 2];
            vector parts[PARTS];
            EACH_PART(i)
            parts[i] = predict(predictor.formula, predictor.back, codes + first + i * WIDTH);
            EACH_PART(i)
            {
                if (misses)
                    parts[i] =
                        correct(parts[i], misses >> i * WIDTH & UINT64_MAX >> (64 - WIDTH), next);
                memcpy(codes + first + i * WIDTH, &parts[i], WIDTH);
            }
            bool overrun = false;
            for (int i = 0; i < MNTB_STREAMS; i++)
                overrun |= next[i] > in->end[i];
            if (overrun)
                return false;
        }
    bool all_read = true;
    for (int i = 0; i < MNTB_STREAMS; i++)
        all_read &= in->end[i] - next[i] <= (i == MNTB_CHANGES);
    return all_read;
}
