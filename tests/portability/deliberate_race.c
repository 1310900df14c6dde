/* ThreadSanitizer must find this race, or its silence about the other programs means nothing. */
#include <sched.h>

int main(void)
{
    volatile int count = 0;
#pragma omp parallel num_threads(2)
    for (int i = 0; i < 1000; i++) {
        count++;
        sched_yield();
    }
    return count == 0;
}
