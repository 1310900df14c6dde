/* The values of a position's moves, and best play. */
#include "base/buffer.h"
#include "chess/rules.h"
#include "notation/notation.h"
#include "probe/arguments.h"
#include "probe/value.h"

/* A walk over the legal moves, with their values, until `take` returns false. */
typedef struct move_survey {
    mntb_tablebase *tablebase;
    mntb_position position;
    bool (*take)(void *context, mntb_ranked_move move);
    void *context;
    mntb_status status;
    mntb_error *error;
} move_survey;

/* The kings first, so that a search for the best move seldom reaches a rider's many. */
static int64_t place_in_order(mntb_board board, mntb_piece piece)
{
    int kind = piece.kind == MNTB_KING ? 0 : piece.kind;
    return (int64_t)kind * MNTB_MAX_SQUARES + mntb_square_index(board, piece.square);
}

/* Equal moves then come in one order, however the caller lists the pieces. */
static mntb_position with_pieces_in_order(const mntb_position *position)
{
    mntb_position result = *position;
    for (int i = 0; i < position->piece_count; i++) {
        int64_t own = place_in_order(result.board, position->pieces[i]);
        int place = 0;
        for (int other = 0; other < position->piece_count; other++)
            place += place_in_order(result.board, position->pieces[other]) < own;
        result.pieces[place] = position->pieces[i];
    }
    return result;
}

static bool survey_move(void *context, mntb_move move)
{
    move_survey *survey = context;
    mntb_position next = survey->position;
    mntb_make_move(&next, move);
    mntb_value reply;
    survey->status = mntb_probe(survey->tablebase, &next, &reply, survey->error);
    return !survey->status &&
           survey->take(survey->context, (mntb_ranked_move){move, mntb_value_before(reply)});
}

static mntb_status survey_moves(mntb_tablebase *tablebase, const mntb_position *position,
                                bool (*take)(void *context, mntb_ranked_move move), void *context,
                                mntb_error *error)
{
    move_survey survey = {tablebase, with_pieces_in_order(position), take, context, MNTB_OK, error};
    mntb_visit_legal_moves(&survey.position, survey_move, &survey);
    return survey.status;
}

typedef struct candidate {
    mntb_ranked_move ranked;
    size_t order; /* breaks ties, since qsort is not stable */
} candidate;

static bool collect(void *context, mntb_ranked_move move)
{
    mntb_buffer *list = context;
    mntb_buffer_append(list, &(candidate){move, list->size}, sizeof(candidate));
    return !list->failed;
}

static int better_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    int32_t merit_a = mntb_value_merit(a->ranked.value),
            merit_b = mntb_value_merit(b->ranked.value);
    if (merit_a != merit_b)
        return merit_a > merit_b ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

size_t mntb_move_bound(const mntb_position *position)
{
    if (!position || mntb_check_board(position->board.files, position->board.ranks, NULL) ||
        (unsigned)position->piece_count > MNTB_MAX_PIECES)
        return 0;
    return mntb_most_moves(mntb_variant_of(position), position->board, position->piece_count);
}

mntb_status mntb_rank_moves(mntb_tablebase *tablebase, const mntb_position *position,
                            mntb_ranked_move *moves, size_t capacity, size_t *count,
                            mntb_error *error)
{
    if (!tablebase || !position || (!moves && capacity) || !count)
        return MNTB_FAIL_NULL(error);
    mntb_value value;
    mntb_buffer list = {0};
    mntb_status status = mntb_probe(tablebase, position, &value, error);
    if (!status)
        status = survey_moves(tablebase, position, collect, &list, error);
    if (!status && list.failed)
        status = mntb_no_memory(error, "the moves");
    if (!status) {
        candidate *candidates = (candidate *)list.bytes;
        *count = list.size / sizeof *candidates;
        if (*count)
            qsort(candidates, *count, sizeof *candidates, better_first);
        for (size_t i = 0; i < *count && i < capacity; i++)
            moves[i] = candidates[i].ranked;
    }
    mntb_buffer_free(&list);
    return status;
}

typedef struct distance_quest {
    int32_t plies;
    bool found;
    mntb_move move;
} distance_quest;

static bool find_distance(void *context, mntb_ranked_move move)
{
    distance_quest *quest = context;
    quest->move = move.move;
    quest->found = move.value.plies == quest->plies;
    return !quest->found;
}

/* Plays the first move that keeps to the position's distance. */
static mntb_status play_best(mntb_tablebase *tablebase, mntb_position *position, int32_t plies,
                             mntb_move *move, mntb_error *error)
{
    distance_quest quest = {.plies = plies};
    mntb_status status = survey_moves(tablebase, position, find_distance, &quest, error);
    if (status)
        return status;
    if (!quest.found)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "the table of %s on %dx%d is wrong: no move attains mate in %d plies",
                         mntb_material_name(position).text, (int)position->board.files,
                         (int)position->board.ranks, (int)plies);
    *move = quest.move;
    mntb_make_move(position, quest.move);
    return MNTB_OK;
}

mntb_status mntb_best_line(mntb_tablebase *tablebase, const mntb_position *position,
                           mntb_move *moves, size_t capacity, size_t *count, mntb_error *error)
{
    if (!tablebase || !position || (!moves && capacity) || !count)
        return MNTB_FAIL_NULL(error);
    mntb_value value;
    mntb_status status = mntb_probe(tablebase, position, &value, error);
    if (status)
        return status;
    size_t length = value.outcome == MNTB_DRAW ? 0 : (size_t)value.plies;
    mntb_position current = *position;
    for (size_t ply = 0; ply < length && ply < capacity && !status; ply++)
        status = play_best(tablebase, &current, (int32_t)(length - ply), &moves[ply], error);
    if (!status)
        *count = length;
    return status;
}
