/* What the name of a table's file says, such as KAvKR-8x10-0123456789abcdef-dtz50.mntb. */
#ifndef MNTB_TABLE_CONTAINER_NAME_H
#define MNTB_TABLE_CONTAINER_NAME_H

#include "table/container/header.h"

typedef struct mntb_name_parts {
    char material[MNTB_MATERIAL_BYTES + 1];
    mntb_board board;
    char digest[17]; /* of the rules; empty if they are orthodox */
    char rule[20];   /* "dtz50" or "dtzmakruk"; empty for a DTM table */
} mntb_name_parts;

/* False unless the file is named as tables are. */
bool mntb_split_file_name(const char *path, mntb_name_parts *parts);

/* MNTB_CORRUPT_FILE if the file holds another ending than the one that was `sought`. If that is
 * NULL: than its name says, if it is named as tables are. */
mntb_status mntb_check_file_name(const char *path, const mntb_ending *held,
                                 const mntb_ending *sought, mntb_error *error);

#endif
