#include "retrograde/general/kernel.h"

#ifdef HAVE_AVX2_KERNEL
#include <immintrin.h>

#define any_bit(v) (!_mm256_testz_si256((__m256i)(v), (__m256i)(v)))

#include "retrograde/general/kernel_body.h"

const general_kernel general_avx2_kernel = {"avx2", unite, moves, take, paint};
#endif
