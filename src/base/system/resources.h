/* The processors and memory that this process may use, which can be less than the machine has. */
#ifndef MNTB_SYSTEM_RESOURCES_H
#define MNTB_SYSTEM_RESOURCES_H

#include <stdint.h>

/* Those in the affinity mask, or the control group's CPU quota if that is less. */
int system_processors(void);

/* The threads to ask OpenMP for: `asked`, or if that is 0 OMP_NUM_THREADS, or else one for each
 * processor. Never more than OMP_THREAD_LIMIT. */
int system_threads(int asked);

/* The machine's memory in bytes, or the control group's limit if that is less. */
uint64_t system_memory(void);

/* Gives the heap's free pages back to the system, where the C library would keep them. */
void system_trim_heap(void);

#endif
