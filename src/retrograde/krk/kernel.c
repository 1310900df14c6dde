#include "retrograde/krk/kernel.h"

#include "base/error.h"

#include <string.h>

const solve_kernel *solve_kernel_at(int number)
{
#ifdef HAVE_AVX2_KERNEL
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") && number-- == 0)
        return &solve_avx2_kernel;
#endif
    return number == 0 ? &solve_portable_kernel : NULL;
}

mntb_status solve_choose_kernel(const char *name, const solve_kernel **kernel, mntb_error *error)
{
    if (!name)
        name = getenv("MNTB_KERNEL");
    for (int number = 0; (*kernel = solve_kernel_at(number)); number++)
        if (!name || !*name || strcmp(name, (*kernel)->name) == 0)
            return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                     "MNTB_KERNEL: this machine has no kernel '%.32s'; it runs %sportable", name,
                     solve_kernel_at(1) ? "avx2 and " : "only ");
}
