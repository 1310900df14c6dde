#include "solve/tasks/tasks.h"

#include <omp.h>

typedef struct running_loop {
    task_share *share;
    task_loop loop;
    atomic_size_t next;
} running_loop;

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

static void work_through(running_loop *self, int slot)
{
    while (has_items(self)) {
        size_t item = atomic_fetch_add_explicit(&self->next, 1, memory_order_relaxed);
        if (item < self->loop.end)
            self->loop.run(self->loop.context, item, slot);
    }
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
                work_through(self, slot);
                atomic_store_explicit(&self->share->taken[slot], false, memory_order_release);
            }
        }
    }
}

size_t tasks_run(task_share *share, int slot, task_loop loop)
{
    if (loop.first >= loop.end)
        return loop.end;
    running_loop self = {share, loop, loop.first + 1};
    size_t items = loop.end - loop.first;
    size_t threads = items < (size_t)share->slots ? items : (size_t)share->slots;
    if (threads == 1) {
        loop.run(loop.context, loop.first, slot);
        work_through(&self, slot);
    } else {
#pragma omp taskgroup
        {
            invite(&self, threads - 1);
            loop.run(loop.context, loop.first, slot);
            work_through(&self, slot);
        }
    }
    size_t next = atomic_load(&self.next);
    return next < loop.end ? next : loop.end;
}
