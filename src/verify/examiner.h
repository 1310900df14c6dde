/* One worker thread's state. Workers take numbered tasks until none is left, and their counts and
 * faults are added up at the end. */
#ifndef MNTB_VERIFY_EXAMINER_H
#define MNTB_VERIFY_EXAMINER_H

#include "census.h"
#include "phase.h"
#include "report.h"

typedef struct examiner {
    struct job *job;
    const verify_options *options; /* with the number of threads settled */
    mntb_tablebase *tablebase;
    placement men;
    const dtz_rule *dtz; /* NULL for a DTM table */
    unsigned symmetries;
    mntb_position position; /* the last one read */
    int32_t *rows;          /* those last read by the general method; room for every image of one */
    census counts;
    verify_report found;
    mntb_error error; /* once it has a status, the work winds down and its results are dropped */
} examiner;

/* Takes the next of `count` numbered tasks. False once they are gone, or the work has stopped. */
bool verify_take_task(examiner *self, int64_t count, int64_t *task);

/* Call it often within a task. False if the work has stopped. */
bool verify_go_on(examiner *self);

/* The bytes that each thread of verify_general takes. */
uint64_t verify_general_memory(const placement *men, const verify_options *options);

/* Each does tasks until there are none. */
void verify_general(examiner *self);
void verify_krk(examiner *self);

static inline const mntb_position *position_to_read(examiner *self, const placement *men)
{
    self->position.side_to_move = (uint8_t)men->side_to_move;
    self->position.piece_count = men->count;
    for (int man = 0; man < MNTB_MAX_MEN; man++)
        self->position.pieces[man] = men->men[man];
    return &self->position;
}

/* For samples: a number that is scattered, but the same on every run. */
static inline uint64_t scattered(int64_t task, uint64_t limit)
{
    return ((uint64_t)task * UINT64_C(0x9E3779B97F4A7C15) >> 32) % limit;
}

#endif
