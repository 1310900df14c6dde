#define any_bit(v) ((v)[0] | (v)[1] | (v)[2] | (v)[3])

#include "retrograde/general/kernel_body.h"

const general_kernel general_portable_kernel = {"portable", unite, moves, take, paint};
