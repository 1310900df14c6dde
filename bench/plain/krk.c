#include "plain/krk.h"

#include "base/error.h"
#include "chess/board.h"

typedef struct search {
    mntb_board board;
    uint16_t *won, *lost;
    uint8_t *escapes; /* Black's moves that are not yet known to lose */
    uint32_t *queue;  /* lost positions, in order of distance */
    size_t queued;
} search;

static inline bool lies_between(int middle, int one_end, int other_end)
{
    return (middle - one_end) * (other_end - middle) > 0;
}

static inline bool in_check(plain_krk position)
{
    mntb_square rook = position.rook, own = position.white_king, target = position.black_king;
    if (rook.file == target.file)
        return !(own.file == rook.file && lies_between(own.rank, rook.rank, target.rank));
    return rook.rank == target.rank &&
           !(own.rank == rook.rank && lies_between(own.file, rook.file, target.file));
}

static inline bool is_legal(plain_krk position, int side_to_move)
{
    if (mntb_touch(position.white_king, position.black_king) ||
        mntb_same_square(position.rook, position.white_king) ||
        mntb_same_square(position.rook, position.black_king))
        return false;
    return side_to_move == MNTB_BLACK || !in_check(position);
}

static uint32_t number_of(mntb_board board, plain_krk position)
{
    uint32_t area = (uint32_t)mntb_area(board);
    uint32_t pair = (uint32_t)mntb_square_index(board, position.black_king) * area +
                    (uint32_t)mntb_square_index(board, position.white_king);
    return pair * area + (uint32_t)mntb_square_index(board, position.rook);
}

static plain_krk position_of(mntb_board board, uint32_t number)
{
    uint32_t area = (uint32_t)mntb_area(board), pair = number / area;
    return (plain_krk){.white_king = mntb_square_of(board, (int32_t)(pair % area)),
                       .rook = mntb_square_of(board, (int32_t)(number % area)),
                       .black_king = mntb_square_of(board, (int32_t)(pair / area))};
}

static uint8_t count_black_moves(mntb_board board, plain_krk position)
{
    uint8_t moves = 0;
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        plain_krk next = position;
        next.black_king = mntb_king_step(position.black_king, step);
        moves += mntb_on_board(board, next.black_king) &&
                 !mntb_touch(next.black_king, next.white_king) &&
                 (mntb_same_square(next.black_king, next.rook) || !in_check(next));
    }
    return moves;
}

static void mark_lost(search *state, uint32_t number, uint16_t value)
{
    state->lost[number] = value;
    state->queue[state->queued++] = number;
}

static void find_mates(search *state)
{
    mntb_board board = state->board;
    uint32_t area = (uint32_t)mntb_area(board), number = 0;
    for (uint32_t pair = 0; pair < area * area; pair++) {
        plain_krk position = position_of(board, number);
        mntb_square *rook = &position.rook;
        for (rook->rank = 0; rook->rank < board.ranks; rook->rank++)
            for (rook->file = 0; rook->file < board.files; rook->file++, number++) {
                if (!is_legal(position, MNTB_BLACK))
                    continue;
                state->escapes[number] = count_black_moves(board, position);
                if (!state->escapes[number] && in_check(position))
                    mark_lost(state, number, 1);
            }
    }
}

/* Marks a new win, and takes one escape from each position where Black can move into it. */
static void mark_won(search *state, plain_krk position, uint16_t value)
{
    if (!is_legal(position, MNTB_WHITE))
        return;
    state->won[number_of(state->board, position)] = value;
    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        plain_krk before = position;
        before.black_king = mntb_king_step(position.black_king, step);
        if (!mntb_on_board(state->board, before.black_king) || !is_legal(before, MNTB_BLACK))
            continue;
        uint32_t number = number_of(state->board, before);
        if (--state->escapes[number] == 0)
            mark_lost(state, number, value + 1);
    }
}

static void retract_white_moves(search *state, uint32_t number)
{
    static const mntb_square directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    mntb_board board = state->board;
    plain_krk position = position_of(board, number);
    uint16_t value = state->lost[number] + 1;

    for (int step = 0; step < MNTB_KING_STEPS; step++) {
        plain_krk before = position;
        before.white_king = mntb_king_step(position.white_king, step);
        if (mntb_on_board(board, before.white_king) && !state->won[number_of(board, before)])
            mark_won(state, before, value);
    }
    for (int i = 0; i < 4; i++) {
        mntb_square direction = directions[i];
        plain_krk before = position;
        for (uint32_t earlier = number;;) {
            before.rook = mntb_square_at(before.rook.file + direction.file,
                                         before.rook.rank + direction.rank);
            earlier += (uint32_t)mntb_square_index(board, direction);
            if (!mntb_on_board(board, before.rook) ||
                mntb_same_square(before.rook, before.white_king) ||
                mntb_same_square(before.rook, before.black_king))
                break;
            if (!state->won[earlier])
                mark_won(state, before, value);
        }
    }
}

mntb_status plain_solve(mntb_board board, plain_table *table, mntb_error *error)
{
    size_t area = (size_t)mntb_area(board), positions = area * area * area;
    if (area > PLAIN_MAX_SQUARES)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "the plain solver's limit is %d squares",
                         PLAIN_MAX_SQUARES);
    search state = {.board = board,
                    .won = calloc(positions, sizeof *state.won),
                    .lost = calloc(positions, sizeof *state.lost),
                    .escapes = calloc(positions, sizeof *state.escapes),
                    .queue = calloc(positions, sizeof *state.queue)};
    *table = (plain_table){board, 0, {state.won, state.lost}};
    bool allocated = state.won && state.lost && state.escapes && state.queue;
    if (allocated) {
        find_mates(&state);
        for (size_t next = 0; next < state.queued; next++)
            retract_white_moves(&state, state.queue[next]);
        for (size_t number = 0; number < positions; number++)
            if (state.won[number] / 2 > table->longest_moves)
                table->longest_moves = state.won[number] / 2;
    } else {
        plain_free(table);
    }
    free(state.escapes);
    free(state.queue);
    return allocated ? MNTB_OK : mntb_no_memory(error, "the plain solver");
}

void plain_free(plain_table *table)
{
    free(table->values[MNTB_WHITE]);
    free(table->values[MNTB_BLACK]);
    *table = (plain_table){0};
}

int32_t plain_krk_plies(const plain_table *table, plain_krk position, int side_to_move)
{
    if (!is_legal(position, side_to_move))
        return MNTB_SLICE_ILLEGAL;
    uint16_t value = table->values[side_to_move][number_of(table->board, position)];
    return value ? value - 1 : MNTB_SLICE_DRAW;
}
