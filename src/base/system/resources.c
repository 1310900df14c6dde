#include "base/system/resources.h"

#include "base/system/cgroup.h"

#include <omp.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static const char MEMBERSHIP[] = "/proc/self/cgroup", MOUNT[] = "/sys/fs/cgroup";

static int fewer(int a, int b)
{
    return a < b ? a : b;
}

/* OpenMP counts the process's affinity mask. This thread's own may be narrowed by OMP_PROC_BIND. */
int system_processors(void)
{
    uint64_t quota = cgroup_processors(MEMBERSHIP, MOUNT);
    int in_mask = omp_get_num_procs();
    return quota < (uint64_t)in_mask ? (int)quota : in_mask;
}

int system_threads(int asked)
{
    int threads = asked > 0 ? asked : omp_get_max_threads();
    if (asked <= 0 && !getenv("OMP_NUM_THREADS"))
        threads = fewer(threads, system_processors());
    return fewer(threads, omp_get_thread_limit());
}

uint64_t system_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES), page_bytes = sysconf(_SC_PAGESIZE);
    uint64_t machine =
        pages > 0 && page_bytes > 0 ? (uint64_t)pages * (uint64_t)page_bytes : UINT64_MAX;
    uint64_t limit = cgroup_memory(MEMBERSHIP, MOUNT);
    return limit < machine ? limit : machine;
}

void system_trim_heap(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
