/* The one operation that does all the solver's work: finding the positions of a line from which a
 * side can move into a given set. Legality is the same question, asked of the enemy king. */
#ifndef MNTB_SOLVE_GENERAL_MOVES_H
#define MNTB_SOLVE_GENERAL_MOVES_H

#include "solve/general/worker.h"

/* A set to move into. A line's stamp tells which step last wrote it. */
typedef struct move_targets {
    const uint64_t *words, *ghosts;
    const uint16_t *stamps;              /* by line, those of the ghosts last */
    const _Atomic uint16_t *slab_stamps; /* the latest of each slab's lines */
    uint16_t fresh;                      /* the stamp of the step whose results are wanted */
    bool only_fresh;                     /* lines with any other stamp count as empty */
} move_targets;

/* The first line of a slab, which is numbered among all that are solved here. `men` has those that
 * its plane fixes. */
line_place first_line_of_slab(const general_shape *shape, size_t slab, stack_men men);

/* Visits the solved lines of the slab that begins at `first`, until the work stops. */
typedef void line_visitor(void *job, line_place *line);
void visit_lines(general_worker *worker, line_place first, line_visitor *visit, void *job);

/* False only if no move from the slab that begins at `first` leads to a fresh line. */
bool slab_may_reach_fresh(const general_shape *shape, const line_place *first, int side,
                          const move_targets *targets);

/* Call this before list_moves, once for a slab. One sweep along each ray finds the middle man's
 * rides for all its lines, at a cost that does not grow with their length. */
void sweep_middle_man(general_worker *worker, const line_place *first, int side,
                      const move_targets *targets);

/* These list the moves in the worker's sources: the side's moves into the targets, or its moves
 * onto the other king, or none. The first says whether any leads to a fresh line. */
bool list_moves(general_worker *worker, const line_place *line, int side,
                const move_targets *targets);
void list_checks(general_worker *worker, const line_place *line, int side);
void list_no_moves(general_worker *worker);

/* Is given the positions from which a listed move leads to a set bit, and may overwrite them. */
typedef void reach_user(void *job, const line_place *line, uint64_t *reach);

/* Works out the listed moves, and calls `use`: at once, or when enough lines are waiting for the
 * fast man's rides. Call finish_waiting_lines after the last. */
void follow_moves(general_worker *worker, const line_place *line, reach_user *use, void *job);
void finish_waiting_lines(general_worker *worker, reach_user *use, void *job);

/* The positions of a line in which no two men share a square. They are in the worker's `apart`. */
const uint64_t *find_apart(general_worker *worker, const line_place *line);

/* Turns the reach of list_checks into the positions that are legal with that side to move. */
void find_legal(general_worker *worker, const line_place *line, int side, const uint64_t *reach,
                uint64_t *legal);

#endif
