#include "retrograde/krk/kernel.h"

#include "retrograde/kernel_choice.h"

mntb_status solve_choose_kernel(const char *name, const set_shape *shape,
                                const solve_kernel **kernel, mntb_error *error)
{
    bool avx2;
    mntb_status status = mntb_choose_kernel(name, &avx2, error);
    *kernel = solve_portable_kernel(shape);
#ifdef HAVE_AVX2_KERNEL
    *kernel = avx2 ? solve_avx2_kernel(shape) : *kernel;
#endif
    return status;
}
