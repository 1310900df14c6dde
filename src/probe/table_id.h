/* Between the public name of a table and an mntb_ending. */
#ifndef MNTB_PROBE_TABLE_ID_H
#define MNTB_PROBE_TABLE_ID_H

#include "chess/ending.h"

#include <string.h>

static inline mntb_table_id mntb_id_of_ending(const mntb_ending *ending)
{
    mntb_table_id id = {ending->variant == &mntb_orthodox ? NULL : ending->variant, ending->board,
                        ""};
    mntb_material_letters letters = mntb_spell_material(ending->material, ending->variant);
    memcpy(id.material, letters.text, strlen(letters.text));
    return id;
}

/* Names the cause if the id is that of no ending. */
static inline mntb_status mntb_ending_of_id(const mntb_table_id *id, mntb_ending *ending,
                                            mntb_error *error)
{
    *ending = (mntb_ending){id->board, .variant = id->variant ? id->variant : &mntb_orthodox};
    mntb_status status =
        mntb_read_material(id->material, strnlen(id->material, sizeof id->material),
                           ending->variant, &ending->material, error);
    return status ? status : mntb_check_ending(ending, error);
}

#endif
