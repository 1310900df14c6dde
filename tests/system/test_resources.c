#define _GNU_SOURCE
#include "base/system/cgroup.h"
#include "base/system/resources.h"
#include "support/scratch.h"

#include <omp.h>
#include <sched.h>
#include <string.h>
#include <sys/stat.h>

TestSuite(cgroup, .init = enter_scratch, .fini = leave_scratch);

static void put_file(const char *path, const char *text)
{
    char folder[128];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

Test(cgroup, version_2_takes_the_least_memory_on_the_way_up)
{
    cr_assert_eq(cgroup_memory("self", "fs"), UINT64_MAX);
    put_file("self", "0::/slurm/job/step\n");
    put_file("fs/slurm/job/step/memory.max", "max\n");
    cr_assert_eq(cgroup_memory("self", "fs"), UINT64_MAX);
    put_file("fs/slurm/job/memory.max", "5000000000\n");
    put_file("fs/slurm/memory.max", "9000000000\n");
    cr_assert_eq(cgroup_memory("self", "fs"), 5000000000);
    put_file("fs/slurm/memory.high", "4000000000\n");
    cr_assert_eq(cgroup_memory("self", "fs"), 4000000000);
}

Test(cgroup, version_2_rounds_a_quota_up)
{
    put_file("self", "0::/pod/container\n");
    put_file("fs/pod/container/cpu.max", "max 100000\n");
    cr_assert_eq(cgroup_processors("self", "fs"), UINT64_MAX);
    put_file("fs/pod/cpu.max", "250000 100000\n");
    cr_assert_eq(cgroup_processors("self", "fs"), 3);
    put_file("fs/pod/cpu.max", "100000 50000\n");
    cr_assert_eq(cgroup_processors("self", "fs"), 2);
    put_file("fs/pod/container/cpu.max", "1000 100000\n");
    cr_assert_eq(cgroup_processors("self", "fs"), 1);
}

Test(cgroup, version_1_in_a_container_has_its_limits_at_the_root)
{
    put_file("self", "6:cpuset:/other\n5:cpuacct,cpu:/docker/a\n4:memory:/docker/a\nnonsense\n");
    put_file("fs/memory/memory.limit_in_bytes", "268435456\n");
    put_file("fs/cpu/cpu.cfs_period_us", "100000\n");
    put_file("fs/cpu/cpu.cfs_quota_us", "-1\n");
    put_file("fs/cpu/other/cpu.cfs_period_us", "100000\n");
    put_file("fs/cpu/other/cpu.cfs_quota_us", "100000\n");
    cr_assert_eq(cgroup_memory("self", "fs"), 268435456);
    cr_assert_eq(cgroup_processors("self", "fs"), UINT64_MAX);
    put_file("fs/cpu/cpu.cfs_quota_us", "400000\n");
    cr_assert_eq(cgroup_processors("self", "fs"), 4);
}

Test(threads, follow_the_affinity_mask_unless_they_are_asked_for)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    cr_assert_eq(sched_setaffinity(0, sizeof one, &one), 0);
    unsetenv("OMP_NUM_THREADS");
    cr_assert_eq(system_processors(), 1);
    cr_assert_eq(system_threads(0), 1);
    cr_assert_eq(system_threads(3), omp_get_thread_limit() < 3 ? omp_get_thread_limit() : 3);
}
