#include "problems/directmate/solution.h"

#include "base/buffer.h"
#include "base/error.h"
#include "chess/knight.h"

#include <stdio.h>

typedef struct key {
    mntb_indexed_move move;
    int mate_in;
} key;

typedef struct move_list {
    mntb_indexed_move *moves;
    int count;
} move_list;

typedef struct solver {
    mate_search search;
    const solution_request *request;
    mntb_buffer moves; /* of the tree being grown */
    solution_tree tree;
    bool too_large;
} solver;

/* Where a move stands in its variation. */
typedef struct line {
    int number; /* of the attacker's last move */
    int mate_in;
    bool is_short, is_threat;
} line;

static bool can_go_on(const solver *work)
{
    return work->search.status == MNTB_OK && !work->too_large;
}

/* The order of one piece's moves in a solution: a knight's go clockwise, a pawn advances before it
 * captures, and O-O comes before O-O-O. */
static int place_in_solution(const mntb_position *position, mntb_indexed_move move)
{
    mntb_piece piece = position->pieces[move.piece];
    if (move.type == MNTB_CASTLING)
        return position->pieces[move.other].square.file > piece.square.file ? 1 : 2;
    if (piece.kind == MNTB_PAWN)
        return move.other != MNTB_VACANT;
    int leap = 0;
    while (piece.kind == MNTB_KNIGHT &&
           !mntb_same_square(mntb_knight_leap(piece.square, leap), move.to))
        leap++;
    return leap;
}

static void insert_in_order(const mntb_position *position, mntb_indexed_move *moves, int count,
                            mntb_indexed_move move)
{
    for (; count && moves[count - 1].piece == move.piece &&
           place_in_solution(position, moves[count - 1]) > place_in_solution(position, move);
         count--)
        moves[count] = moves[count - 1];
    moves[count] = move;
}

/* The caller frees the moves. There are none if memory runs out. */
static move_list legal_moves(solver *work)
{
    mntb_play *play = &work->search.play;
    move_list list = {malloc(work->search.most_moves * sizeof *list.moves), 0};
    if (!list.moves) {
        work->search.status = MNTB_OUT_OF_MEMORY;
        return list;
    }
    const mntb_indexed_move *end = mntb_list_moves(play, list.moves);
    for (const mntb_indexed_move *move = list.moves; move < end; move++)
        if (mntb_leaves_king_safe(play, *move))
            insert_in_order(play->position, list.moves, list.count++, *move);
    return list;
}

static bool forces_mate(solver *work, mntb_indexed_move move, int mate_in)
{
    mntb_undo undo;
    mntb_do_move(&work->search.play, move, &undo);
    bool mates = search_is_mated(&work->search, mate_in - 1);
    mntb_undo_move(&work->search.play, move, &undo);
    return mates && can_go_on(work);
}

/* Returns 0 if there is no mate within `most` moves. */
static int quickest_mate(solver *work, int most)
{
    for (int moves = 1; moves <= most; moves++)
        if (search_mates(&work->search, moves))
            return moves;
    return 0;
}

/* Keeps a place for a move, which is stored once its descendants are known. */
static int32_t begin_node(solver *work)
{
    mntb_buffer_append(&work->moves, &(solution_move){0}, sizeof(solution_move));
    if (work->moves.failed)
        work->search.status = MNTB_OUT_OF_MEMORY;
    work->too_large |= work->tree.depth > 1 && work->tree.size >= work->request->most_size;
    return work->tree.size++;
}

static void end_node(solver *work, int32_t index, solution_move node)
{
    node.descendants = work->tree.size - index - 1;
    work->tree.moves = (solution_move *)work->moves.bytes;
    if (!work->moves.failed)
        work->tree.moves[index] = node;
}

static void add_attack(solver *work, mntb_indexed_move move, line at);

/* Call it with the defence already played. */
static void add_defence(solver *work, solution_move node, line at)
{
    node.mate_in = quickest_mate(work, at.mate_in - 1);
    if (node.mate_in == 0)
        return;
    node.is_short = at.is_short || node.mate_in < at.mate_in - 1;
    line next = {at.number + 1, node.mate_in, node.is_short, at.is_threat || node.is_pass};
    int32_t index = begin_node(work);
    move_list list = legal_moves(work);
    for (int i = 0; i < list.count && can_go_on(work); i++)
        if (forces_mate(work, list.moves[i], node.mate_in)) {
            add_attack(work, list.moves[i], next);
            node.replies++;
        }
    free(list.moves);
    if (node.replies > 1 && !next.is_threat)
        ++*(node.is_short ? &work->tree.short_duals : &work->tree.duals);
    end_node(work, index, node);
}

static void add_threat(solver *work, line at)
{
    mntb_position *position = &work->search.position;
    int defender = position->side_to_move;
    mntb_square en_passant = position->en_passant;
    if (mntb_play_in_check(&work->search.play, defender))
        return;
    position->side_to_move = (uint8_t)mntb_opponent(defender);
    position->en_passant = (mntb_square){0};
    add_defence(work, (solution_move){.is_pass = true}, at);
    position->side_to_move = (uint8_t)defender;
    position->en_passant = en_passant;
}

static int32_t add_defences(solver *work, line at)
{
    mntb_play *play = &work->search.play;
    move_list list = legal_moves(work);
    int32_t count = 0;
    for (; count < list.count && can_go_on(work); count++) {
        solution_move node = {.move = mntb_public_move(play, list.moves[count])};
        mntb_undo undo;
        mntb_do_move(play, list.moves[count], &undo);
        add_defence(work, node, at);
        mntb_undo_move(play, list.moves[count], &undo);
    }
    free(list.moves);
    return count;
}

static void add_attack(solver *work, mntb_indexed_move move, line at)
{
    mntb_play *play = &work->search.play;
    solution_move node = {.move = mntb_public_move(play, move), .mate_in = at.mate_in};
    int32_t index = begin_node(work);
    if (at.mate_in > 1 && at.number < work->tree.depth) {
        mntb_undo undo;
        mntb_do_move(play, move, &undo);
        if (at.number == 1)
            add_threat(work, at);
        node.replies = add_defences(work, at);
        mntb_undo_move(play, move, &undo);
    }
    end_node(work, index, node);
}

/* Every first move is tried at every length, so the keys come out quickest first. */
static void find_keys(solver *work, mntb_buffer *keys, solution *result)
{
    mate_search *search = &work->search;
    move_list list = legal_moves(work);
    mntb_indexed_move *moves = list.moves;
    int count = list.count;
    for (int length = 1; length <= work->request->moves && can_go_on(work); length++) {
        snprintf(search->stage, sizeof search->stage, "keys of mate in %d", length);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            search->fraction = (double)i / count;
            if (forces_mate(work, moves[i], length))
                mntb_buffer_append(keys, &(key){moves[i], length}, sizeof(key));
            else
                moves[kept++] = moves[i];
        }
        count = kept;
        result->searched += can_go_on(work);
    }
    free(moves);
    result->keys = (int)(keys->size / sizeof(key));
}

/* The tree is grown anew for each depth, so that a whole one is at hand when time or room runs
 * out. The keys alone need no search, and so no time. */
static void grow_trees(solver *work, const key *keys, solution *result)
{
    for (int depth = 1; depth == 1 || (depth <= work->request->depth && can_go_on(work)); depth++) {
        snprintf(work->search.stage, sizeof work->search.stage, "variations to move %d", depth);
        work->moves = (mntb_buffer){0};
        work->tree = (solution_tree){.depth = depth};
        for (int i = 0; i < result->keys; i++) {
            work->search.fraction = (double)i / result->keys;
            add_attack(work, keys[i].move, (line){.number = 1, .mate_in = keys[i].mate_in});
        }
        if (depth == 1 || can_go_on(work)) {
            free(result->tree.moves);
            result->tree = work->tree;
        } else {
            mntb_buffer_free(&work->moves);
        }
    }
}

mntb_status solution_find(const mntb_position *position, const solution_request *request,
                          solution *result, mntb_error *error)
{
    *result = (solution){0};
    solver work = {.request = request};
    mntb_buffer keys = {0};
    bool opened = search_open(&work.search, position, request->moves, request->progress);
    if (opened) {
        find_keys(&work, &keys, result);
        grow_trees(&work, (const key *)keys.bytes, result);
    }
    result->timed_out = work.search.status == MNTB_INTERRUPTED;
    bool failed = !opened || keys.failed || work.search.status == MNTB_OUT_OF_MEMORY;
    search_close(&work.search);
    mntb_buffer_free(&keys);
    if (!failed)
        return MNTB_OK;
    free(result->tree.moves);
    *result = (solution){0};
    return mntb_no_memory(error, "the search");
}
