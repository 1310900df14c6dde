/* A kernel, written once for vectors of any width. The file that includes this one defines KERNEL,
 * a `vector` of bytes, and these operations on it:
 *
 *   least, greatest   of each pair of bytes
 *   where_equal       the third vector's bytes where the first two agree, and else the fourth's
 *   nonzero_bits      a bit for each byte, set unless the byte is 0
 *   sum_of            the bytes, whose total is below 256
 *   store_chosen      writes the bytes that the bits choose one after another, and counts them
 *   load_chosen       the reverse, with zeros for the bytes that are not chosen */
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define EACH_PART(i) _Pragma("GCC unroll 4") for (size_t i = 0; (i) < PARTS; (i)++)

typedef uint64_t words __attribute__((vector_size(sizeof(vector))));

enum {
    WIDTH = sizeof(vector),
    PARTS = MNTB_SEGMENT / WIDTH /* the vectors in a segment */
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

INLINE vector predict(mntb_formula formula, const uint32_t back[3], const uint8_t *place)
{
    vector a = load(place - back[0]), b = load(place - back[1]), c = load(place - back[2]);
    switch (formula) {
    case MNTB_COPY:
        return a;
    case MNTB_GRADIENT:
        return a + b - median(a, b, c);
    case MNTB_MEDIAN:
        return median(a, b, c);
    case MNTB_SELECT:
        return where_equal(a, c, b, a);
    default:
        return (vector){0};
    }
}

#include "table/codec/general/kernel_decode.h"
#include "table/codec/general/kernel_encode.h"

const mntb_block_kernel KERNEL = {split, estimate, encode, decode};
