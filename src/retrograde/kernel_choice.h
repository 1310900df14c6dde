/* Which kernels a solver uses. */
#ifndef MNTB_RETROGRADE_KERNEL_CHOICE_H
#define MNTB_RETROGRADE_KERNEL_CHOICE_H

#include "base/error.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool mntb_runs_avx2(void)
{
#ifdef HAVE_AVX2_KERNEL
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

/* The names of the kernels that this machine runs, fastest first; NULL after the last. */
static inline const char *mntb_kernel_at(int number)
{
    number += !mntb_runs_avx2();
    return number == 0 ? "avx2" : number == 1 ? "portable" : NULL;
}

/* A NULL name stands for $MNTB_KERNEL, or else the fastest that this machine runs. */
static inline mntb_status mntb_choose_kernel(const char *name, bool *avx2, mntb_error *error)
{
    name = name ? name : getenv("MNTB_KERNEL");
    bool portable = name && !strcmp(name, "portable");
    *avx2 = mntb_runs_avx2() && !portable;
    if (!name || !*name || portable || (*avx2 && !strcmp(name, "avx2")))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                     "MNTB_KERNEL: this machine has no kernel '%.32s'; it runs %sportable", name,
                     *avx2 ? "avx2 and " : "only ");
}

#endif
