#include "generate/on_demand_boards.h"

#include "probe/tablebase.h"

#include <string.h>

static void close_board(cached_board *board)
{
    mntb_close(board->tablebase);
    mntb_buffer_free(&board->ready);
    *board = (cached_board){0};
}

typedef struct usage {
    uint64_t total;
    uint64_t idle, idle_blocks; /* what closing, or only emptying, the idle boards would free */
    cached_board *oldest, *oldest_with_blocks; /* of the idle ones */
} usage;

static cached_board *older(cached_board *board, cached_board *other)
{
    return other && other->last_use < board->last_use ? other : board;
}

static usage usage_of(board_set *set)
{
    usage use = {0};
    for (cached_board *board = set->boards; board < set->boards + MAX_CACHED_BOARDS; board++) {
        use.total += board->table_bytes + board->block_bytes;
        if (!board->tablebase || board->references)
            continue;
        use.idle += board->table_bytes + board->block_bytes;
        use.idle_blocks += board->block_bytes - LEAST_BLOCK_BYTES;
        use.oldest = older(board, use.oldest);
        if (board->block_bytes > LEAST_BLOCK_BYTES)
            use.oldest_with_blocks = older(board, use.oldest_with_blocks);
    }
    return use;
}

static void empty_blocks(cached_board *board)
{
    board->block_bytes = LEAST_BLOCK_BYTES;
    mntb_set_cache_size(board->tablebase, LEAST_BLOCK_BYTES);
}

bool boards_make_room(board_set *set, uint64_t bytes)
{
    usage use = usage_of(set);
    if (use.total - use.idle + bytes > set->memory)
        return false;
    for (; use.total + bytes > set->memory; use = usage_of(set))
        if (use.oldest_with_blocks)
            empty_blocks(use.oldest_with_blocks);
        else
            close_board(use.oldest);
    return true;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A quarter of the memory is left, so that a busy board does not keep all others out. */
void boards_grow_blocks(board_set *set, cached_board *board, uint64_t bytes)
{
    bytes = least(least(bytes, set->memory - set->memory / 4), SIZE_MAX);
    if (bytes <= board->block_bytes)
        return;
    usage use = usage_of(set);
    uint64_t held = use.total - use.idle_blocks;
    uint64_t extra = least(bytes - board->block_bytes, set->memory - least(held, set->memory));
    if (!boards_make_room(set, extra))
        return;
    board->block_bytes += extra;
    mntb_raise_cache_size(board->tablebase, (size_t)board->block_bytes);
}

static cached_board *vacant_place(board_set *set)
{
    for (cached_board *board = set->boards; board < set->boards + MAX_CACHED_BOARDS; board++)
        if (!board->tablebase)
            return board;
    cached_board *oldest = usage_of(set).oldest;
    if (oldest)
        close_board(oldest);
    return oldest;
}

/* The first board opens however small the memory, so that a request can be told what it needs. */
static cached_board *add_board(board_set *set, mntb_board size)
{
    if (!boards_make_room(set, least(LEAST_BLOCK_BYTES, set->memory)))
        return NULL;
    cached_board *board = vacant_place(set);
    if (!board || mntb_open(set->search_path, &board->tablebase, NULL) != MNTB_OK)
        return NULL;
    board->board = size;
    empty_blocks(board);
    return board;
}

static cached_board *find_board(board_set *set, mntb_board size)
{
    for (cached_board *board = set->boards; board < set->boards + MAX_CACHED_BOARDS; board++)
        if (mntb_same_board(board->board, size))
            return board;
    return NULL;
}

cached_board *boards_open(board_set *set, mntb_board size)
{
    size = mntb_upright(size);
    cached_board *board = find_board(set, size);
    if (board || (board = add_board(set, size)))
        board->last_use = ++set->uses;
    return board;
}

bool boards_is_ready(const cached_board *board, const mntb_ending_name *name)
{
    for (size_t at = 0; at < board->ready.size; at += sizeof *name)
        if (!strcmp((const char *)board->ready.bytes + at, name->text))
            return true;
    return false;
}

/* If memory runs out, `ready.failed` is set, and the ending stays unmarked. */
void boards_mark_ready(cached_board *board, const mntb_ending_name *name)
{
    if (!boards_is_ready(board, name))
        mntb_buffer_append(&board->ready, name, sizeof *name);
}

void boards_close_all(board_set *set)
{
    for (cached_board *board = set->boards; board < set->boards + MAX_CACHED_BOARDS; board++)
        close_board(board);
}
