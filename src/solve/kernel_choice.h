/* Which kernels a solver uses. */
#ifndef MNTB_SOLVE_KERNEL_CHOICE_H
#define MNTB_SOLVE_KERNEL_CHOICE_H

#include "base/error.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* A machine that runs one runs all those before it. */
typedef enum mntb_kernel {
    MNTB_PORTABLE,
    MNTB_AVX2,
    MNTB_AVX512
} mntb_kernel;

static inline const char *mntb_kernel_name(mntb_kernel kernel)
{
    return kernel == MNTB_AVX512 ? "avx512" : kernel == MNTB_AVX2 ? "avx2" : "portable";
}

static inline mntb_kernel mntb_fastest_kernel(void)
{
#ifdef HAVE_X86_KERNELS
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2") &&
                  __builtin_cpu_supports("avx512vpopcntdq");
    if (avx2)
        return avx512 ? MNTB_AVX512 : MNTB_AVX2;
#endif
    return MNTB_PORTABLE;
}

/* The names of the kernels that this machine runs, fastest first; NULL after the last. */
static inline const char *mntb_kernel_at(int number)
{
    int kernel = (int)mntb_fastest_kernel() - number;
    return kernel < 0 ? NULL : mntb_kernel_name((mntb_kernel)kernel);
}

/* A NULL name stands for $MNTB_KERNEL, or else the fastest that this machine runs. */
static inline mntb_status mntb_choose_kernel(const char *name, mntb_kernel *kernel,
                                             mntb_error *error)
{
    static const char *const RUNS[] = {"only portable", "avx2 and portable",
                                       "avx512, avx2 and portable"};
    name = name ? name : getenv("MNTB_KERNEL");
    mntb_kernel fastest = *kernel = mntb_fastest_kernel();
    while (name && *name && strcmp(name, mntb_kernel_name(*kernel)) != 0) {
        if (*kernel == MNTB_PORTABLE)
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                             "MNTB_KERNEL: this machine has no kernel '%.32s'; it runs %s", name,
                             RUNS[fastest]);
        --*kernel;
    }
    return MNTB_OK;
}

#endif
