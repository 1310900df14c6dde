/* The names of tables, and their order. */
#include "chess/ending_record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static mntb_ending_name name_with(const mntb_ending *ending, bool short_digest, const char *suffix)
{
    static const char *const countings[] = {"", "makruk", "asean", "other"};
    mntb_rules_record record;
    mntb_record_rules(ending, !short_digest, &record);
    char digest[18] = "", moves[12] = "";
    if (record.bytes[0] != MNTB_ORTHODOX_RECORD)
        snprintf(digest, sizeof digest, "-%0*" PRIx64, short_digest ? 8 : 16,
                 short_digest ? XXH32(record.bytes, record.size, 0)
                              : XXH64(record.bytes, record.size, 0));
    if (ending->rule.moves)
        snprintf(moves, sizeof moves, "%d", (int)ending->rule.moves);
    mntb_ending_name name;
    int length = snprintf(name.text, sizeof name.text, "%s-%dx%d%s%s%s%s%s",
                          mntb_table_material(ending).text, (int)ending->board.files,
                          (int)ending->board.ranks, digest, mntb_is_dtz(ending) ? "-dtz" : "",
                          countings[ending->rule.counting], moves, suffix);
    return length > 0 ? name : (mntb_ending_name){""};
}

mntb_ending_name mntb_name_of_ending(const mntb_ending *ending)
{
    return name_with(ending, false, "");
}

mntb_ending_name mntb_table_file_name(const mntb_ending *ending)
{
    return name_with(ending, false, ".mntb");
}

mntb_ending_name mntb_short_file_name(const mntb_ending *ending)
{
    return name_with(ending, !mntb_is_dtz(ending), ".mntb");
}

int mntb_compare_endings(const mntb_ending *a, const mntb_ending *b)
{
    int order = a->material.men - b->material.men;
    if (!order)
        order = mntb_count_kind(a->material, MNTB_PAWN) - mntb_count_kind(b->material, MNTB_PAWN);
    if (!order)
        order = a->board.files - b->board.files;
    if (!order)
        order = a->board.ranks - b->board.ranks;
    if (!order)
        order = strcmp(mntb_table_material(a).text, mntb_table_material(b).text);
    if (!order)
        order = (int)a->rule.counting - (int)b->rule.counting;
    if (!order)
        order = a->rule.moves - b->rule.moves;
    if (order)
        return order;
    mntb_rules_record first, second;
    mntb_record_rules(a, true, &first);
    mntb_record_rules(b, true, &second);
    return mntb_compare_records(&first, &second);
}
