#ifndef MNTB_GENERATE_MEMORY_H
#define MNTB_GENERATE_MEMORY_H

#include <stdint.h>

/* The machine's memory, or the limit of this process's control group if that is less. */
uint64_t batch_default_memory(void);

/* The least limit on the groups that the file `membership` names (as /proc/self/cgroup does) and
 * on their ancestors, in the hierarchies under `mount`. UINT64_MAX if there is none. */
uint64_t batch_cgroup_memory(const char *membership, const char *mount);

#endif
