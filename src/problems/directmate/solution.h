/* The solution of a direct mate: the side to move, the attacker, is to mate in at most N moves. */
#ifndef MNTB_DIRECTMATE_SOLUTION_H
#define MNTB_DIRECTMATE_SOLUTION_H

#include "problems/directmate/search.h"

/* A key, a defence, or a continuation. After a defence only the quickest mates are kept. */
typedef struct solution_move {
    mntb_move move;
    int32_t descendants; /* they follow it directly, each with its own after it */
    int32_t replies;     /* its children; more than one after a defence make a dual */
    int mate_in;         /* the attacker's moves still needed, with this one if it is his */
    bool is_pass;        /* the defender does nothing, and the replies are the key's threats */
    bool is_short;       /* this defence, or an earlier one, lets the mate come early */
} solution_move;

typedef struct solution_tree {
    solution_move *moves; /* the keys are the roots, quickest first */
    int32_t size;
    int depth; /* in the attacker's moves: 1 is the keys alone */
    int32_t duals, short_duals;
} solution_tree;

typedef struct solution {
    solution_tree tree;
    int keys;
    int searched; /* every key of up to this many moves has been found */
    bool timed_out;
} solution;

typedef struct solution_request {
    int moves;
    int depth;         /* at most `moves` */
    int32_t most_size; /* a tree with more moves is given to a lesser depth */
    mntb_progress progress;
} solution_request;

/* If it is stopped, the result holds what was known by then. The caller frees tree.moves. */
mntb_status solution_find(const mntb_position *position, const solution_request *request,
                          solution *result, mntb_error *error);

#endif
