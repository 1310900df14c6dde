/* Chooses among the kernels at run time, by what the processor supports. */
#include "table/codec/general/kernel.h"

const mntb_block_kernel *mntb_block_kernel_at(int number)
{
#ifdef HAVE_X86_KERNELS
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2");
    if (avx512 && !number--)
        return &mntb_avx512_block_kernel;
    if (avx2 && !number--)
        return &mntb_avx2_block_kernel;
#endif
    return number ? NULL : &mntb_portable_block_kernel;
}
