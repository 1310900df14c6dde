/* Use base/random.h. */
#include "base/random.h"
#define random_below mntb_random_below
