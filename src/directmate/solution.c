#include "directmate/solution.h"

#include "base/buffer.h"
#include "base/error.h"

#include <stdio.h>

typedef struct key {
    game_move move;
    int mate_in;
} key;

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

/* The legal moves, ended by one with `to` 0; the caller frees. NULL if memory runs out. */
static game_move *list_moves(solver *work)
{
    game *play = &work->search.game;
    game_move *moves = malloc((game_most_moves(play) + 1) * sizeof *moves), *kept = moves;
    if (!moves) {
        work->search.status = MNTB_OUT_OF_MEMORY;
        return NULL;
    }
    for (const game_move *move = moves, *end = game_moves(play, moves); move < end; move++) {
        game_undo undo;
        if (game_make(play, *move, &undo)) {
            game_take_back(play, *move, &undo);
            *kept++ = *move;
        }
    }
    *kept = (game_move){0};
    return moves;
}

static bool forces_mate(solver *work, game_move move, int mate_in)
{
    game_undo undo;
    game_make(&work->search.game, move, &undo);
    bool mates = search_is_mated(&work->search, mate_in - 1);
    game_take_back(&work->search.game, move, &undo);
    return mates && can_go_on(work);
}

/* 0 if there is none within `most` moves. */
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

static void add_attack(solver *work, game_move move, line at);

/* The defence has been made. */
static void add_defence(solver *work, solution_move node, line at)
{
    node.mate_in = quickest_mate(work, at.mate_in - 1);
    if (node.mate_in == 0)
        return;
    node.is_short = at.is_short || node.mate_in < at.mate_in - 1;
    line next = {at.number + 1, node.mate_in, node.is_short, at.is_threat || node.is_pass};
    int32_t index = begin_node(work);
    game_move *moves = list_moves(work);
    for (const game_move *move = moves; moves && move->to && can_go_on(work); move++)
        if (forces_mate(work, *move, node.mate_in)) {
            add_attack(work, *move, next);
            node.replies++;
        }
    free(moves);
    if (node.replies > 1 && !next.is_threat)
        ++*(node.is_short ? &work->tree.short_duals : &work->tree.duals);
    end_node(work, index, node);
}

static void add_threat(solver *work, line at)
{
    game *play = &work->search.game;
    game_state before = play->state;
    if (game_in_check(play, before.side))
        return;
    play->state.side = (uint8_t)mntb_opponent(before.side);
    play->state.en_passant = 0;
    add_defence(work, (solution_move){.is_pass = true}, at);
    play->state = before;
}

static int32_t add_defences(solver *work, line at)
{
    game *play = &work->search.game;
    game_move *moves = list_moves(work);
    int32_t count = 0;
    for (; moves && moves[count].to && can_go_on(work); count++) {
        solution_move node = {.move = game_public_move(play, moves[count])};
        game_undo undo;
        game_make(play, moves[count], &undo);
        add_defence(work, node, at);
        game_take_back(play, moves[count], &undo);
    }
    free(moves);
    return count;
}

static void add_attack(solver *work, game_move move, line at)
{
    game *play = &work->search.game;
    solution_move node = {.move = game_public_move(play, move), .mate_in = at.mate_in};
    int32_t index = begin_node(work);
    if (at.mate_in > 1 && at.number < work->tree.depth) {
        game_undo undo;
        game_make(play, move, &undo);
        if (at.number == 1)
            add_threat(work, at);
        node.replies = add_defences(work, at);
        game_take_back(play, move, &undo);
    }
    end_node(work, index, node);
}

/* Every first move is tried at every length, so the keys come out quickest first. */
static void find_keys(solver *work, mntb_buffer *keys, solution *result)
{
    mate_search *search = &work->search;
    game_move *moves = list_moves(work);
    int count = 0;
    while (moves && moves[count].to)
        count++;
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
