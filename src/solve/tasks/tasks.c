#include "solve/tasks/tasks.h"

#include <inttypes.h>
#include <omp.h>

typedef struct running_loop {
    task_share *share;
    task_loop loop;
    task_trace *trace; /* or NULL */
    uint64_t id;
    atomic_size_t next;
} running_loop;

/* The items that one thread has run, less those that were recorded as strands. */
typedef struct item_sum {
    size_t count, longest_item;
    double work, longest;
} item_sum;

#define SUM_FORMAT "\"items\":%zu,\"work\":%.0f,\"longest\":%.0f,\"at\":%zu"

static _Thread_local task_strand *current_strand;

void tasks_follow(task_strand *strand)
{
    current_strand = strand;
}

void tasks_enter(task_share *share, void (*work)(void *context), void *context)
{
    if (share->slots == 1 || omp_in_parallel()) {
        work(context);
        return;
    }
#pragma omp parallel num_threads(share->slots)
#pragma omp master
    work(context);
}

static bool has_items(const running_loop *self)
{
    return atomic_load_explicit(&self->next, memory_order_relaxed) < self->loop.end &&
           !tasks_are_paused(self->share);
}

/* `start` is when the last item ended, and becomes when this one did. */
static void run_traced(running_loop *self, size_t item, int slot, trace_time *start, item_sum *sum)
{
    task_strand *outer = current_strand, own = {self->trace, 0};
    current_strand = &own;
    self->loop.run(self->loop.context, item, slot);
    current_strand = outer;
    item -= self->loop.first;
    if (own.id)
        trace_event(self->trace, "item", self->loop.name, *start,
                    "\"id\":%" PRIu64 ",\"loop\":%" PRIu64 ",\"at\":%zu", own.id, self->id, item);
    trace_time end = trace_now();
    double work = end.thread - start->thread;
    *start = end;
    if (own.id)
        return;
    sum->count++;
    sum->work += work;
    if (work > sum->longest)
        *sum = (item_sum){sum->count, item, sum->work, work};
}

static size_t take_items(running_loop *self)
{
    return atomic_fetch_add_explicit(&self->next, self->loop.in_a_row, memory_order_relaxed);
}

/* Runs the items that the thread has taken from `first` on, and then takes more. */
static item_sum work_through(running_loop *self, size_t first, int slot)
{
    item_sum sum = {0};
    trace_time start = self->trace ? trace_now() : (trace_time){0};
    for (;; first = take_items(self)) {
        for (size_t item = first; item < first + self->loop.in_a_row && item < self->loop.end;
             item++)
            if (self->trace)
                run_traced(self, item, slot, &start, &sum);
            else
                self->loop.run(self->loop.context, item, slot);
        if (!has_items(self))
            return sum;
    }
}

static void help(running_loop *self, int slot)
{
    trace_time start = self->trace ? trace_now() : (trace_time){0};
    item_sum sum = work_through(self, take_items(self), slot);
    if (self->trace)
        trace_event(self->trace, "help", self->loop.name, start, "\"loop\":%" PRIu64 "," SUM_FORMAT,
                    self->id, sum.count, sum.work, sum.longest, sum.longest_item);
}

/* Returns 0, which is never free, if all are taken. */
static int take_slot(task_share *share)
{
    for (int slot = 1; slot < share->slots; slot++)
        if (!atomic_load_explicit(&share->taken[slot], memory_order_relaxed) &&
            !atomic_exchange_explicit(&share->taken[slot], true, memory_order_acquire))
            return slot;
    return 0;
}

/* Each thread that joins invites two more. So many threads join quickly, and a pool that is busy
 * with other tables is sent only two invitations. */
static void invite(running_loop *self, size_t threads)
{
    for (size_t half = 0; half < 2; half++) {
        size_t guests = (threads + 1 - half) / 2;
        if (!guests)
            continue;
#pragma omp task firstprivate(self, guests)
        {
            int slot = has_items(self) ? take_slot(self->share) : 0;
            if (slot) {
                invite(self, guests - 1);
                help(self, slot);
                atomic_store_explicit(&self->share->taken[slot], false, memory_order_release);
            }
        }
    }
}

/* A loop of one item is no more than a part of its strand, and is not recorded. */
size_t tasks_run(task_share *share, int slot, task_loop loop)
{
    if (loop.first >= loop.end)
        return loop.end;
    loop.in_a_row += !loop.in_a_row;
    size_t turns = (loop.end - loop.first + loop.in_a_row - 1) / loop.in_a_row;
    size_t threads = turns < (size_t)share->slots ? turns : (size_t)share->slots;
    task_strand *strand = loop.end - loop.first > 1 ? current_strand : NULL;
    running_loop self = {share, loop, strand ? strand->trace : NULL,
                         strand ? trace_new_id(strand->trace) : 0, loop.first + loop.in_a_row};
    trace_time start = strand ? trace_now() : (trace_time){0};
    item_sum sum;
    if (threads == 1) {
        sum = work_through(&self, loop.first, slot);
    } else {
#pragma omp taskgroup
        {
            invite(&self, threads - 1);
            sum = work_through(&self, loop.first, slot);
        }
    }
    if (strand) {
        strand->id = strand->id ? strand->id : trace_new_id(strand->trace);
        trace_event(strand->trace, "loop", loop.name, start,
                    "\"id\":%" PRIu64 ",\"in\":%" PRIu64 "," SUM_FORMAT, self.id, strand->id,
                    sum.count, sum.work, sum.longest, sum.longest_item);
    }
    size_t next = atomic_load(&self.next);
    return next < loop.end ? next : loop.end;
}
