/* Many placements of the same men at once. The men are checked and their table is found once, and
 * then only the squares change. */
#include "probe/arguments.h"
#include "probe/krk_rectangles.h"
#include "probe/piece_map.h"
#include "probe/read.h"
#include "probe/slice_series.h"
#include "probe/value.h"

typedef enum reading {
    PLIES,
    DTZ_CODES,
    ABRIDGED_CODES
} reading;

/* A position's men and their table. The squares are those of the latest placement. */
typedef struct bulk_query {
    mntb_piece_list list;
    mntb_piece pieces[MNTB_MAX_PIECES];
    const mntb_piece_map *map; /* NULL for bare kings */
    mntb_cached_table *table;
    mntb_slice_series series;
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

/* Finds which of the table's men each piece is, from its place in the map's sorted order. */
MNTB_INLINE void match_men(bulk_query *query, int count)
{
    int places[MNTB_MAX_MEN] = {0};
#pragma GCC unroll 6
    for (int i = 0; i < count; i++)
#pragma GCC unroll 6
        for (int other = 0; other < i; other++) {
            bool in_order =
                mntb_pack_piece(&query->pieces[other]) <= mntb_pack_piece(&query->pieces[i]);
            places[i] += in_order;
            places[other] += !in_order;
        }
#pragma GCC unroll 6
    for (int i = 0; i < count; i++)
        query->man_of[i] = query->map->man_of[places[i]];
}

MNTB_INLINE const mntb_piece_map *find_map(mntb_tablebase *tablebase, bulk_query *query, int count,
                                           mntb_count_rule rule)
{
    if ((query->map = mntb_find_map(tablebase, &query->list, count, rule, &query->stored)))
        match_men(query, count);
    return query->map;
}

/* Checks the men and finds their table. The squares of pieces `first` to `last` are not read. */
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
    query->series = (mntb_slice_series){0};
    query->map = list->count == 3              ? find_map(tablebase, query, 3, rule)
                 : list->count == 4            ? find_map(tablebase, query, 4, rule)
                 : list->count == 5            ? find_map(tablebase, query, 5, rule)
                 : list->count == MNTB_MAX_MEN ? find_map(tablebase, query, MNTB_MAX_MEN, rule)
                                               : NULL;
    if (!query->map || !mntb_table_of(query->map->entry)) {
        mntb_status status = check_men(list, error);
        bool bare_kings = list->count == 2;
        if (status || bare_kings ||
            (status = mntb_require_map(tablebase, list, rule, &query->map, &query->stored, error)))
            return status;
        match_men(query, list->count < MNTB_MAX_MEN ? list->count : MNTB_MAX_MEN);
    }
    query->table = mntb_table_of(query->map->entry);
    query->series.legality = &query->map->entry->legality;
    query->series.table = query->table;
    query->series.restores = wanted == DTZ_CODES && query->table->abridges;
    return MNTB_OK;
}

static int32_t bare_kings_plies(mntb_board board, const mntb_square *squares)
{
    bool legal = mntb_on_board(board, squares[0]) && mntb_on_board(board, squares[1]) &&
                 !mntb_touch(squares[0], squares[1]);
    return legal ? MNTB_SLICE_DRAW : MNTB_SLICE_ILLEGAL;
}

/* False if a man is off the board. The square of piece `lifted`, unless that is -1, is not read. */
MNTB_INLINE bool place_men(const bulk_query *query, const mntb_square *squares, int men, int lifted,
                           mntb_stored_position *stored)
{
    uint32_t off_board = 0;
#pragma GCC unroll 6
    for (int i = 0; i < men; i++) {
        mntb_point point = i == lifted ? 0 : mntb_point_of(squares[i]);
        off_board |= mntb_off_board(query->map, point);
        stored->men[query->man_of[i]] = mntb_orient_point(query->map, point);
    }
    return !off_board;
}

MNTB_INLINE mntb_status read_men(const bulk_query *query, const mntb_square *squares, int men,
                                 int side_to_move, int32_t *plies, mntb_error *error)
{
    const mntb_piece_map *map = query->map;
    mntb_stored_position stored = {.side_to_move = side_to_move ^ map->orientation.swap_colours};
    *plies = MNTB_SLICE_ILLEGAL;
    return place_men(query, squares, men, -1, &stored)
               ? mntb_read_stored(map->entry, query->table, &stored, men, plies, error)
               : MNTB_OK;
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

static mntb_status krk_slice(const bulk_query *query, int piece, int32_t *plies, mntb_error *error)
{
    if (query->pieces[piece].kind == MNTB_KING)
        return slice_square_by_square(query, piece, plies, error);
    return mntb_rook_slice(query->table, query->list.board, kings_of(query),
                           query->stored.side_to_move, plies, error);
}

/* Turns a slice of the stored ending into the caller's. The two arrays differ only if the board was
 * transposed. */
static void turn_slice(const bulk_query *query, const int32_t *stored, int32_t *plies)
{
    mntb_board board = query->list.board;
    for (int rank = 0; stored != plies && rank < board.ranks; rank++)
        for (int file = 0; file < board.files; file++)
            plies[rank * board.files + file] = stored[file * board.ranks + rank];
    if (!query->map->orientation.swap_colours)
        return;
    size_t area = (size_t)mntb_area(board);
    int32_t *restrict front = plies, *restrict back = plies + area - area / 2;
    for (size_t i = 0; i < area / 2; i++) {
        int32_t opposite = back[area / 2 - 1 - i];
        back[area / 2 - 1 - i] = front[i];
        front[i] = opposite;
    }
}

static mntb_status read_slice(bulk_query *query, int piece, int32_t *plies, mntb_error *error)
{
    if (!query->map)
        return slice_square_by_square(query, piece, plies, error);
    mntb_cached_table *table = query->table;
    const mntb_legality *legality = &query->map->entry->legality;
    int man = query->man_of[piece];
    /* A slice of Black's king is one stored row. Any other crosses many, and costs more. */
    mntb_count_toward_expansion(table, legality, MNTB_DISTANCES,
                                man == legality->first_man[MNTB_BLACK] ? 1 : 8);
    if (table->is_krk && !mntb_expansion_of(table, MNTB_DISTANCES))
        return krk_slice(query, piece, plies, error);
    int32_t *stored = plies;
    if (query->map->orientation.transpose &&
        !(stored = mntb_cache_allocate(table->cache,
                                       (size_t)mntb_area(query->list.board) * sizeof *stored)))
        return mntb_no_memory(error, "a slice");
    mntb_status status = MNTB_OK;
    bool is_expanded = mntb_expanded_slice(table, &query->stored, man, stored);
    if (!is_expanded && table->is_krk)
        status = krk_slice(query, piece, plies, error);
    else if (is_expanded ||
             !(status = mntb_next_slice(&query->series, &query->stored, man, stored, error)))
        turn_slice(query, stored, plies);
    if (stored != plies)
        free(stored);
    return status;
}

static mntb_status probe_slices(mntb_tablebase *tablebase, const mntb_position *position,
                                reading wanted, int piece, const mntb_square *squares, size_t count,
                                int32_t *plies, mntb_error *error)
{
    if (!tablebase || !position || (count && (!squares || !plies)))
        return MNTB_FAIL_NULL(error);
    if (piece < 0 || piece >= position->piece_count)
        return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "the position has no piece number %d",
                         piece);
    bulk_query query;
    mntb_status status =
        begin_query(tablebase, position, wanted, 0, MNTB_MAX_PIECES, &query, error);
    if (status)
        return status;
    size_t area = (size_t)mntb_area(position->board);
    int men = query.list.count;
    query.series.keeps_row = count > 1;
    for (size_t i = 0; i < count && !status; i++, squares += men, plies += area) {
        for (int j = 0; j < men; j++)
            query.pieces[j].square = squares[j];
        if (!query.map || place_men(&query, squares, men, piece, &query.stored))
            status = read_slice(&query, piece, plies, error);
        else
            for (size_t square = 0; square < area; square++)
                plies[square] = MNTB_SLICE_ILLEGAL;
        if (!status && wanted != PLIES)
            convert_to_codes(&query, plies, area);
    }
    mntb_end_series(&query.series);
    return status;
}

mntb_status mntb_probe_slices(mntb_tablebase *tablebase, const mntb_position *position, int piece,
                              const mntb_square *squares, size_t count, int32_t *plies,
                              mntb_error *error)
{
    return probe_slices(tablebase, position, PLIES, piece, squares, count, plies, error);
}

mntb_status mntb_probe_dtz_slices(mntb_tablebase *tablebase, const mntb_position *position,
                                  int piece, const mntb_square *squares, size_t count,
                                  int32_t *codes, mntb_error *error)
{
    return probe_slices(tablebase, position, DTZ_CODES, piece, squares, count, codes, error);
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
    status = read_slice(&query, piece, plies, error);
    mntb_end_series(&query.series);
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
