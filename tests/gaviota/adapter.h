/* Gaviota's probe, in this project's terms. */
#ifndef MNTB_TESTS_GAVIOTA_ADAPTER_H
#define MNTB_TESTS_GAVIOTA_ADAPTER_H

#include <mntb/mntb.h>
#include <stdbool.h>

/* As Gaviota takes it: each side's pieces, with an end mark. */
typedef struct gaviota_position {
    unsigned side_to_move;
    unsigned squares[2][3];
    unsigned char kinds[2][3];
} gaviota_position;

/* False if the tables are not there. */
bool gaviota_open(void);
void gaviota_close(void);

/* From three men on 8x8. */
gaviota_position gaviota_convert(const mntb_position *position);

/* False if Gaviota has no value. */
bool gaviota_probe(const gaviota_position *position, mntb_value *value);

#endif
