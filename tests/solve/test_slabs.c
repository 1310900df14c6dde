#include "base/random.h"
#include "solve/krk/set.h"
#include "solve/krk/slabs.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    SLAB_BYTES = 1024,
    PIECES = 40
};

Test(slabs, pieces_of_any_size_keep_their_bytes_in_any_order)
{
    slab_pool *pool = slabs_create(SLAB_BYTES);
    slab_piece pieces[PIECES] = {{0}};
    uint8_t bytes[2 * SLAB_BYTES];
    uint64_t state = 1;
    for (int turn = 0; turn < 5000; turn++) {
        int chosen = mntb_random_below(&state, PIECES);
        size_t size = (size_t)mntb_random_below(&state, turn % 10 ? 300 : sizeof bytes);
        cr_assert(slabs_keep(pool, &pieces[chosen], memset(bytes, chosen, size), size));
        cr_assert(pieces[chosen].size == size &&
                  (uintptr_t)pieces[chosen].bytes % VECTOR_BYTES == 0);
        bool intact = true;
        for (int i = 0; i < PIECES; i++)
            for (size_t at = 0; at < pieces[i].size; at++)
                intact &= pieces[i].bytes[at] == i;
        cr_assert(intact);
    }
    for (int i = 0; i < PIECES; i++)
        slabs_give_back(pool, &pieces[i]);
    slabs_destroy(pool);
}

Test(slabs, an_empty_slab_is_used_again)
{
    static const uint8_t bytes[SLAB_BYTES * 3 / 4];
    slab_pool *pool = slabs_create(SLAB_BYTES);
    slab_piece first = {0}, second = {0};
    cr_assert(slabs_keep(pool, &first, bytes, sizeof bytes) &&
              slabs_keep(pool, &second, bytes, sizeof bytes));
    const uint8_t *place = first.bytes;
    cr_assert(slabs_keep(pool, &first, bytes, sizeof bytes));
    cr_assert_eq(first.bytes, place);
    slabs_give_back(pool, &first);
    slabs_give_back(pool, &second);
    slabs_destroy(pool);
}
