/* Stands in for libFuzzer in ordinary builds: runs a target on each file named, and on a fixed
 * series of mutations of it. */
#include "fuzz.h"

#include <string.h>

enum {
    MAX_INPUT = 1 << 16,
    MUTATIONS = 300
};

static size_t random_below(size_t bound)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % bound;
}

/* The copy has no slack, so that a sanitizer sees any read past its end. */
static void run_mutated(const uint8_t *input, size_t size, size_t edits)
{
    uint8_t *copy = malloc(size);
    REQUIRE(copy);
    memcpy(copy, input, size);
    for (; edits; edits--)
        copy[random_below(size)] =
            edits % 2 ? input[random_below(size)] : (uint8_t)random_below(256);
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

int main(int argc, char **argv)
{
    static uint8_t input[MAX_INPUT];
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(file);
        size_t size = fread(input, 1, sizeof input, file);
        REQUIRE(size && feof(file) && !fclose(file));
        run_mutated(input, size, 0);
        for (size_t round = 0; round < MUTATIONS; round++)
            run_mutated(input, round % 8 ? size : 1 + random_below(size), 1 + round % 3);
    }
    return 0;
}
