/* Each target defines libFuzzer's entry point, and aborts when a property fails. */
#ifndef MNTB_TESTS_FUZZ_H
#define MNTB_TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(property)                                                                          \
    ((property) ? (void)0                                                                          \
                : (fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #property), abort()))

#endif
