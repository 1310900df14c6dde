#define _DEFAULT_SOURCE /* madvise */
#include "probe/expansion.h"

#include "chess/home.h"
#include "probe/krk_rectangles.h"

#include <sys/mman.h>
#include <unistd.h>

/* Expanding one pair of kings costs about as much as this many probes of a block. */
enum {
    PROBES_FOR_EACH_PAIR = 16
};

static mntb_board board_of(const mntb_cached_table *table)
{
    return table->table->contents.ending.board;
}

bool mntb_can_be_expanded(const mntb_cached_table *table)
{
    return table->is_krk && mntb_area(board_of(table)) <= MNTB_MAX_EXPANDED_SQUARES;
}

void mntb_reset_expansion(mntb_cached_table *table)
{
    free(atomic_exchange(&table->expansion, NULL));
    atomic_store(&table->expansion_bytes, 0);
    mntb_board board = board_of(table);
    if (mntb_can_be_expanded(table))
        atomic_store(&table->probes_until_expansion,
                     PROBES_FOR_EACH_PAIR * mntb_home_count(board) * mntb_area(board));
}

static void map_squares(mntb_expansion *expansion, mntb_board board)
{
    mntb_symmetry symmetries = board.files == board.ranks ? MNTB_SYMMETRIES : MNTB_TRANSPOSE;
    expansion->area = (uint32_t)mntb_area(board);
    for (int32_t index = 0; index < mntb_area(board); index++) {
        mntb_square square = mntb_square_of(board, index);
        mntb_symmetry home = mntb_symmetry_home(board, square);
        expansion->symmetry[index] = (uint8_t)home;
        expansion->plane[index] =
            (uint8_t)mntb_home_index(board, mntb_reflect(board, home, square));
        for (mntb_symmetry symmetry = 0; symmetry < symmetries; symmetry++)
            expansion->reflected[symmetry][index] =
                (uint8_t)mntb_square_index(board, mntb_reflect(board, symmetry, square));
    }
}

static bool expand_plane(mntb_cached_table *table, int32_t plane, uint8_t *codes)
{
    mntb_board board = board_of(table);
    int32_t area = mntb_area(board), plies[MNTB_MAX_EXPANDED_SQUARES], all_bits = 0;
    mntb_krk kings = {.black_king = mntb_home_square(board, plane / 2)};
    for (int32_t king = 0; king < area; king++, codes += area) {
        kings.white_king = mntb_square_of(board, king);
        if (mntb_rook_slice(table, board, kings, plane % 2, plies, NULL))
            return false;
        for (int32_t rook = 0; rook < area; rook++) {
            int32_t code = plies[rook] - MNTB_SLICE_ILLEGAL;
            all_bits |= code;
            codes[rook] = (uint8_t)code;
        }
    }
    return all_bits <= UINT8_MAX;
}

/* Nobody knows when the last reader has gone, so the addresses stay until the table is closed. The
 * pages go now, and read as zeros from then on. */
static void give_back(mntb_cached_table *table)
{
    size_t size = atomic_exchange(&table->expansion_bytes, 0);
    if (!size)
        return;
    uint8_t *codes = atomic_load(&table->expansion)->codes;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), count = size - offsetof(mntb_expansion, codes);
    size_t before_page = (0 - (uintptr_t)codes) % page;
    if (count >= before_page + page)
        madvise(codes + before_page, (count - before_page) / page * page, MADV_DONTNEED);
    mntb_cache_unreserve(table->cache, size);
}

void mntb_expand(mntb_cached_table *table, unsigned sixteenths)
{
    if (!mntb_can_be_expanded(table) || atomic_load(&table->expansion))
        return;
    mntb_board board = board_of(table);
    size_t area = (size_t)mntb_area(board), planes = 2 * (size_t)mntb_home_count(board);
    size_t size = sizeof(mntb_expansion) + planes * area * area;
    if (!mntb_cache_reserve(table->cache, size, sixteenths))
        return;
    mntb_expansion *expansion = malloc(size), *none = NULL;
    bool sound = expansion != NULL;
    for (size_t plane = 0; sound && plane < planes; plane++)
        sound = expand_plane(table, (int32_t)plane, expansion->codes + plane * area * area);
    if (sound)
        map_squares(expansion, board);
    if (!sound || !atomic_compare_exchange_strong(&table->expansion, &none, expansion)) {
        free(expansion);
        mntb_cache_unreserve(table->cache, size);
        return;
    }
    atomic_store(&table->expansion_bytes, size);
    if (atomic_load(&table->is_replaced))
        give_back(table);
}

void mntb_retire_table(mntb_cached_table *table)
{
    atomic_store(&table->is_replaced, true);
    give_back(table);
    mntb_cache_drop(table->cache, table->slots, mntb_slot_count(table));
}
