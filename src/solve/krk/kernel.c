#include "solve/krk/kernel.h"

#include "solve/kernel_choice.h"

mntb_status solve_choose_kernel(const char *name, const set_shape *shape,
                                const solve_kernel **kernel, mntb_error *error)
{
    mntb_kernel chosen;
    mntb_status status = mntb_choose_kernel(name, &chosen, error);
    *kernel = solve_portable_kernel(shape);
#ifdef HAVE_X86_KERNELS
    if (chosen != MNTB_PORTABLE)
        *kernel = chosen == MNTB_AVX512 ? solve_avx512_kernel(shape) : solve_avx2_kernel(shape);
#endif
    return status;
}
