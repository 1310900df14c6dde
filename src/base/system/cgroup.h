/* The limits that Linux control groups set, as containers and batch schedulers use them.
 *
 * Each is the least limit on the groups that the file `membership` names (as /proc/self/cgroup
 * does) and on their ancestors, in the hierarchies under `mount`. UINT64_MAX if there is none. */
#ifndef MNTB_SYSTEM_CGROUP_H
#define MNTB_SYSTEM_CGROUP_H

#include <stdint.h>

/* In bytes: the level at which the group is killed, or that at which it is throttled. */
uint64_t cgroup_memory(const char *membership, const char *mount);

/* The CPU quota, rounded up to whole processors. */
uint64_t cgroup_processors(const char *membership, const char *mount);

#endif
