#include "inspect/positions/sample.h"

#include <stdbool.h>
#include <stdlib.h>
#include <xxhash.h>

typedef struct draws {
    uint64_t seed, made;
} draws;

/* Numbers past the last whole multiple of the bound are drawn again, so that none is favoured. */
static uint64_t draw_below(draws *source, uint64_t bound)
{
    for (;;) {
        XXH64_canonical_t counter;
        XXH64_canonicalFromHash(&counter, source->made++);
        uint64_t number = XXH64(&counter, sizeof counter, source->seed);
        if (number / bound < UINT64_MAX / bound)
            return number % bound;
    }
}

static int compare_numbers(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Each number in turn, with the chance that leaves the rest their share. */
static void draw_dense(draws *source, uint64_t *numbers, uint64_t count, uint64_t total)
{
    for (uint64_t number = 0, found = 0; found < count; number++)
        if (draw_below(source, total - number) < count - found)
            numbers[found++] = number;
}

/* All at once, and again for those that came twice. */
static void draw_sparse(draws *source, uint64_t *numbers, size_t count, uint64_t total)
{
    for (size_t found = 0; found < count;) {
        while (found < count)
            numbers[found++] = draw_below(source, total);
        qsort(numbers, count, sizeof *numbers, compare_numbers);
        found = 1;
        for (size_t i = 1; i < count; i++)
            if (numbers[i] != numbers[found - 1])
                numbers[found++] = numbers[i];
    }
}

uint64_t *draw_sample(uint64_t count, uint64_t total, uint64_t seed)
{
    uint64_t *numbers = count < SIZE_MAX ? calloc((size_t)count + 1, sizeof *numbers) : NULL;
    if (!numbers)
        return NULL;
    draws source = {seed, 0};
    if (count > total / 32)
        draw_dense(&source, numbers, count, total);
    else
        draw_sparse(&source, numbers, (size_t)count, total);
    numbers[count] = UINT64_MAX;
    return numbers;
}
