/* Many placements of the same men at once. The men are checked and their table is found once, and
 * then only the squares change. */
#include "probe/abridged.h"
#include "probe/arguments.h"
#include "probe/general_slice.h"
#include "probe/krk_rectangles.h"
#include "probe/piece_map.h"
#include "probe/read.h"
#include "probe/value.h"

typedef enum reading {
    PLIES,
    DTZ_CODES,
    ABRIDGED_CODES
} reading;

/* The men of a position, some of whose squares mean nothing. */
typedef struct bulk_query {
    mntb_piece_list list;
    mntb_piece pieces[MNTB_MAX_PIECES];
    const mntb_piece_map *map; /* NULL for bare kings */
    mntb_cached_table *table;
    bool restores; /* the table abridges, and the caller wants exact distances */
    mntb_stored_position stored;
    int man_of[MNTB_MAX_MEN]; /* by piece */
} bulk_query;

static mntb_status check_men(const mntb_piece_list *list, mntb_error *error)
{
    mntb_status status = mntb_check_board(list->board.files, list->board.ranks, error);
    /* A table's board may be the variant's turned on its side, and is read as it is stored. */
    bool is_stored = mntb_same_board(mntb_upright(list->variant->board), list->board);
    if (status ||
        (!is_stored && (status = mntb_check_variant_board(list->variant, list->board, error))))
        return status;
    if (list->side_to_move > MNTB_BLACK)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the side to move is not White or Black");
    int kings[2] = {0};
    for (int i = 0; i < list->count; i++) {
        mntb_piece piece = list->pieces[i];
        if (!mntb_on_board(list->board, piece.square))
            return MNTB_FAIL(error, MNTB_ILLEGAL_POSITION,
                             "illegal position: piece %d is off the board", i);
        if (piece.colour > MNTB_BLACK || piece.kind >= MNTB_KINDS ||
            !list->variant->letters[piece.kind])
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "piece %d has an unknown colour or kind",
                             i);
        kings[piece.colour] += piece.kind == MNTB_KING;
    }
    if (kings[MNTB_WHITE] != 1 || kings[MNTB_BLACK] != 1)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "unsupported material: each side has one king");
    return MNTB_OK;
}

/* The squares of pieces `first` to `last` may be anything, so a1 stands in for them. */
static mntb_status begin_query(mntb_tablebase *tablebase, const mntb_position *position,
                               reading wanted, int first, int last, bulk_query *query,
                               mntb_error *error)
{
    mntb_piece_list *list = &query->list;
    *list = mntb_list_of(position);
    if (list->count < 0 || list->count > MNTB_MAX_PIECES)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a position has from 0 to %d pieces, not %d",
                         MNTB_MAX_PIECES, (int)list->count);
    list->pieces = query->pieces;
    for (int i = 0; i < list->count; i++) {
        query->pieces[i] = position->pieces[i];
        if (i >= first && i <= last)
            query->pieces[i].square = mntb_square_at(0, 0);
    }
    mntb_count_rule rule = wanted == PLIES ? MNTB_DTM : mntb_rule_of(position);
    query->stored = (mntb_stored_position){0};
    query->map = list->count <= MNTB_MAX_MEN
                     ? mntb_find_map(tablebase, list, list->count, rule, &query->stored)
                     : NULL;
    if (!query->map || !mntb_table_of(query->map->entry)) {
        mntb_status status = check_men(list, error);
        bool bare_kings = list->count == 2;
        if (status || bare_kings ||
            (status = mntb_require_map(tablebase, list, rule, &query->map, &query->stored, error)))
            return status;
    }
    query->table = mntb_table_of(query->map->entry);
    query->restores =
        wanted == DTZ_CODES && mntb_abridges_black(&query->map->entry->legality.ending);
    unsigned free_men = ~0U;
    for (int i = 0; i < list->count; i++)
        query->man_of[i] = mntb_take_man(query->map, mntb_piece_word(&query->pieces[i]), &free_men);
    return MNTB_OK;
}

static int32_t bare_kings_plies(mntb_board board, const mntb_square *squares)
{
    bool legal = mntb_on_board(board, squares[0]) && mntb_on_board(board, squares[1]) &&
                 !mntb_touch(squares[0], squares[1]);
    return legal ? MNTB_SLICE_DRAW : MNTB_SLICE_ILLEGAL;
}

static inline __attribute__((always_inline)) mntb_status read_men(const bulk_query *query,
                                                                  const mntb_square *squares,
                                                                  int men, int side_to_move,
                                                                  int32_t *plies, mntb_error *error)
{
    const mntb_piece_map *map = query->map;
    mntb_stored_position stored = {.side_to_move = side_to_move ^ map->orientation.swap_colours};
    uint32_t off_board = 0;
#pragma GCC unroll 6
    for (int i = 0; i < men; i++) {
        off_board |= mntb_off_board(map, mntb_point_of(squares[i]));
        stored.men[query->man_of[i]] = mntb_orient_point(map, mntb_point_of(squares[i]));
    }
    *plies = MNTB_SLICE_ILLEGAL;
    if (off_board)
        return MNTB_OK;
    mntb_status status = mntb_read_stored(map->entry, query->table, &stored, men, plies, error);
    if (query->restores && !status && stored.side_to_move == MNTB_BLACK &&
        mntb_is_abridged_code(*plies))
        return mntb_restore_code(map->entry, query->table, &stored, plies, error);
    return status;
}

static mntb_status read_squares(const bulk_query *query, const mntb_square *squares,
                                int side_to_move, int32_t *plies, mntb_error *error)
{
    if (!query->map) {
        *plies = bare_kings_plies(query->list.board, squares);
        return MNTB_OK;
    }
    switch (query->list.count) {
    case 3:
        return read_men(query, squares, 3, side_to_move, plies, error);
    case 4:
        return read_men(query, squares, 4, side_to_move, plies, error);
    default:
        return read_men(query, squares, query->list.count, side_to_move, plies, error);
    }
}

/* Under a rule the caller gets codes, even where they come from a DTM table. */
static void convert_to_codes(const bulk_query *query, int32_t *plies, size_t count)
{
    if (query->map && !query->map->holds_codes)
        for (size_t i = 0; i < count; i++)
            plies[i] = mntb_dtz_code_of_plies(plies[i]);
}

static mntb_status probe_many(mntb_tablebase *tablebase, const mntb_position *position,
                              reading wanted, const mntb_square *squares, const uint8_t *sides,
                              size_t count, int32_t *plies, mntb_error *error)
{
    if (!tablebase || !position || (count && (!squares || !plies)))
        return MNTB_FAIL_NULL(error);
    bulk_query query;
    mntb_status status =
        begin_query(tablebase, position, wanted, 0, MNTB_MAX_PIECES, &query, error);
    for (size_t i = 0; i < count && !status; i++, squares += query.list.count) {
        int side = sides ? sides[i] : position->side_to_move;
        if (side > MNTB_BLACK)
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                             "in placement %zu the side to move is not White or Black", i);
        status = read_squares(&query, squares, side, &plies[i], error);
    }
    if (!status && wanted != PLIES)
        convert_to_codes(&query, plies, count);
    return status;
}

mntb_status mntb_probe_many(mntb_tablebase *tablebase, const mntb_position *position,
                            const mntb_square *squares, const uint8_t *sides, size_t count,
                            int32_t *plies, mntb_error *error)
{
    return probe_many(tablebase, position, PLIES, squares, sides, count, plies, error);
}

mntb_status mntb_probe_dtz_many(mntb_tablebase *tablebase, const mntb_position *position,
                                const mntb_square *squares, const uint8_t *sides, size_t count,
                                int32_t *codes, mntb_error *error)
{
    return probe_many(tablebase, position, DTZ_CODES, squares, sides, count, codes, error);
}

static mntb_status slice_square_by_square(const bulk_query *query, int piece, int32_t *plies,
                                          mntb_error *error)
{
    mntb_square squares[MNTB_MAX_MEN] = {0};
    for (int i = 0; i < query->list.count; i++)
        squares[i] = query->pieces[i].square;
    mntb_status status = MNTB_OK;
    for (int rank = 0; rank < query->list.board.ranks; rank++)
        for (int file = 0; file < query->list.board.files && !status; file++) {
            squares[piece] = mntb_square_at(file, rank);
            status = read_squares(query, squares, query->list.side_to_move, plies++, error);
        }
    return status;
}

/* With no pawns, swapping the colours changes nothing else, so the board need not be turned. */
static mntb_krk kings_of(const bulk_query *query)
{
    mntb_square squares[MNTB_MAX_MEN] = {0};
    for (int i = 0; i < query->list.count; i++)
        squares[query->man_of[i]] = query->pieces[i].square;
    return (mntb_krk){squares[0], squares[1], squares[2]};
}

static mntb_status general_slice(const bulk_query *query, int piece, int32_t *plies,
                                 mntb_error *error)
{
    const mntb_piece_map *map = query->map;
    mntb_board board = query->list.board;
    size_t area = (size_t)mntb_area(board);
    int32_t *stored = map->orientation.transpose
                          ? mntb_cache_allocate(query->table->cache, area * sizeof *stored)
                          : plies;
    if (!stored)
        return mntb_no_memory(error, "a slice");
    mntb_status status = mntb_general_slice(map->entry, query->table, query->stored,
                                            query->man_of[piece], stored, error);
    if (!status && query->restores && query->stored.side_to_move == MNTB_BLACK)
        status = mntb_restore_slice(map->entry, query->table, &query->stored, query->man_of[piece],
                                    stored, error);
    if (stored != plies) {
        for (int rank = 0; !status && rank < board.ranks; rank++)
            for (int file = 0; file < board.files; file++)
                plies[rank * board.files + file] = stored[file * board.ranks + rank];
        free(stored);
    }
    for (size_t i = 0; !status && map->orientation.swap_colours && i < area / 2; i++) {
        int32_t opposite = plies[area - 1 - i];
        plies[area - 1 - i] = plies[i];
        plies[i] = opposite;
    }
    return status;
}

static mntb_status probe_slice(mntb_tablebase *tablebase, const mntb_position *position,
                               reading wanted, int piece, int32_t *plies, size_t capacity,
                               mntb_error *error)
{
    if (!tablebase || !position || !plies)
        return MNTB_FAIL_NULL(error);
    mntb_board board = position->board;
    mntb_status status = mntb_check_board(board.files, board.ranks, error);
    if (status)
        return status;
    if (piece < 0 || piece >= position->piece_count)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the position has no piece number %d",
                         piece);
    if (capacity < (size_t)mntb_area(board))
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                         "a slice of %dx%d has %d squares, but there is room for only %zu",
                         (int)board.files, (int)board.ranks, (int)mntb_area(board), capacity);
    bulk_query query;
    if ((status = begin_query(tablebase, position, wanted, piece, piece, &query, error)))
        return status;
    if (query.map && !query.table->is_krk)
        status = general_slice(&query, piece, plies, error);
    else if (position->pieces[piece].kind == MNTB_KING)
        status = slice_square_by_square(&query, piece, plies, error);
    else
        status = mntb_rook_slice(query.table, board, kings_of(&query), query.stored.side_to_move,
                                 plies, error);
    if (!status && wanted != PLIES)
        convert_to_codes(&query, plies, (size_t)mntb_area(board));
    return status;
}

mntb_status mntb_probe_slice(mntb_tablebase *tablebase, const mntb_position *position, int piece,
                             int32_t *plies, size_t capacity, mntb_error *error)
{
    return probe_slice(tablebase, position, PLIES, piece, plies, capacity, error);
}

mntb_status mntb_probe_dtz_slice(mntb_tablebase *tablebase, const mntb_position *position,
                                 int piece, int32_t *codes, size_t capacity, mntb_error *error)
{
    return probe_slice(tablebase, position, DTZ_CODES, piece, codes, capacity, error);
}

mntb_status mntb_probe_abridged_slice(mntb_tablebase *tablebase, const mntb_position *position,
                                      int piece, int32_t *codes, size_t capacity, mntb_error *error)
{
    return probe_slice(tablebase, position, ABRIDGED_CODES, piece, codes, capacity, error);
}

mntb_status mntb_probe_rectangles(mntb_tablebase *tablebase, const mntb_position *position,
                                  mntb_rectangles *rectangles, mntb_error *error)
{
    if (!tablebase || !position || !rectangles || !rectangles->first_files ||
        !rectangles->first_ranks || !rectangles->plies)
        return MNTB_FAIL_NULL(error);
    int rook = 0;
    while (rook < 2 && position->pieces[rook].kind == MNTB_KING)
        rook++;
    bulk_query query;
    mntb_status status = begin_query(tablebase, position, PLIES, rook, rook, &query, error);
    if (status)
        return status;
    if (!query.map || !query.table->is_krk)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "unsupported material: rectangles need king and rook against king");
    return mntb_krk_rectangles(query.table, position->board, kings_of(&query),
                               query.stored.side_to_move, rectangles, error);
}
