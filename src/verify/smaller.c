#include "smaller.h"

#include "placement.h"

static mntb_table_id id_of(const placement *men)
{
    mntb_table_id id = {men->variant, men->board, ""};
    char *letter = id.material;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        for (int man = 0; man < men->count; man++)
            if (men->men[man].colour == colour)
                *letter++ = mntb_variant_letter(men->variant, men->men[man].kind);
        *letter++ = colour == MNTB_WHITE ? 'v' : '\0';
    }
    return id;
}

static int list_captures(const placement *men, int victims_colour, mntb_table_id *smaller)
{
    int count = 0;
    for (int victim = KINGS; victim < men->count && men->count > KINGS + 1; victim++)
        if (men->men[victim].colour == victims_colour) {
            placement after = verify_without(*men, victim);
            smaller[count++] = id_of(&after);
        }
    return count;
}

int verify_smaller_tables(const mntb_table_id *id, mntb_table_id smaller[VERIFY_MAX_SMALLER])
{
    placement men = verify_men_of(id);
    int count = list_captures(&men, MNTB_WHITE, smaller);
    count += list_captures(&men, MNTB_BLACK, smaller + count);
    for (int pawn = KINGS; pawn < men.count; pawn++) {
        if (men.men[pawn].kind != MNTB_PAWN)
            continue;
        uint8_t kinds[MNTB_MAX_PROMOTIONS];
        for (int i = verify_promotions(&men, men.men[pawn].colour, kinds); i-- > 0;) {
            placement after = men;
            after.men[pawn].kind = kinds[i];
            smaller[count++] = id_of(&after);
            count += list_captures(&after, !men.men[pawn].colour, smaller + count);
        }
    }
    return count;
}

bool verify_has_binding_limit(const mntb_table_id *id)
{
    placement men = verify_men_of(id);
    const mntb_pawn_rules *rules = mntb_variant_pawn_rules(id->variant);
    bool binds = false;
    for (int i = 0; i < rules->promotion_count; i++)
        for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
            binds |= verify_limit_binds(&men, colour, rules->promotions[i]);
    return binds;
}

bool verify_every_capture_draws(mntb_tablebase *tablebase, const mntb_table_id *id)
{
    placement men = verify_men_of(id);
    for (int man = KINGS; man < men.count; man++)
        if (men.men[man].kind == MNTB_PAWN)
            return false;
    mntb_table_id smaller[VERIFY_MAX_SMALLER];
    for (int i = verify_smaller_tables(id, smaller); i-- > 0;) {
        const mntb_statistics *counts;
        if (mntb_get_table_statistics(tablebase, &smaller[i], &counts, NULL) != MNTB_OK ||
            counts->drawn[MNTB_WHITE] != counts->legal[MNTB_WHITE] ||
            counts->drawn[MNTB_BLACK] != counts->legal[MNTB_BLACK])
            return false;
    }
    return true;
}
