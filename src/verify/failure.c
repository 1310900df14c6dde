#include "failure.h"

#include "score.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Wrong marks of illegality and absurd values come first, and then the least distance. */
static int64_t depth_of(const verify_fault *fault)
{
    if (fault->stored < DRAW || fault->stored >= TOO_LONG || fault->derived == ILLEGAL)
        return -1;
    uint32_t stored = (uint32_t)fault->stored, derived = (uint32_t)fault->derived;
    return stored < derived ? stored : derived;
}

/* Faults are in the order of the proof's induction, so the first one rests only on right values.
 * Black's king is the first to break a tie, so that of several images the stored one is named. */
static bool comes_before(const verify_fault *a, const verify_fault *b)
{
    if (a->advance != b->advance)
        return a->advance > b->advance;
    if (depth_of(a) != depth_of(b))
        return depth_of(a) < depth_of(b);
    int order = a->side_to_move - b->side_to_move;
    if (!order)
        order = compare_squares(a->men[MNTB_BLACK].square, b->men[MNTB_BLACK].square);
    for (int man = 0; !order && man < a->count; man++)
        order = compare_squares(a->men[man].square, b->men[man].square);
    return order < 0;
}

void verify_add_faults(verify_report *total, const verify_report *part)
{
    if (part->faults && (!total->faults || comes_before(&part->first, &total->first)))
        total->first = part->first;
    total->faults += part->faults;
}

void verify_note_fault(verify_report *report, const placement *men, int32_t stored, int32_t derived,
                       uint64_t count)
{
    verify_report part = {
        .faults = count,
        .first = {.count = men->count, men->side_to_move, stored, derived, advance_of(men)}};
    memcpy(part.first.men, men->men, sizeof men->men);
    verify_add_faults(report, &part);
}

/* ---- Words ---- */

typedef struct words {
    char text[96];
} words;

mntb_status verify_fail(mntb_error *error, mntb_status status, const char *format, ...)
{
    if (!error)
        return status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return error->status = status;
}

/* Files run a to z, aa, ab and so on. */
static int write_man(char *out, size_t room, const mntb_variant *variant, mntb_piece man)
{
    char letters[8] = "";
    int first = sizeof letters - 1;
    for (int file = man.square.file; file >= 0; file = file / 26 - 1)
        letters[--first] = (char)('a' + file % 26);
    return snprintf(out, room, "%c%s%d ", mntb_variant_letter(variant, man.kind), letters + first,
                    man.square.rank + 1);
}

static words side_words(const mntb_variant *variant, const verify_fault *fault, int colour)
{
    words side = {""};
    size_t length = 0;
    for (int man = 0; man < fault->count; man++)
        if (fault->men[man].colour == colour)
            length += (size_t)write_man(side.text + length, sizeof side.text - length, variant,
                                        fault->men[man]);
    return side;
}

static words value_words(int32_t value, bool dtz)
{
    if (value == DRAW)
        return (words){"a draw"};
    if (value == ILLEGAL)
        return (words){"illegal"};
    words said;
    int32_t plies = dtz ? value / 2 : value;
    snprintf(said.text, sizeof said.text, "a %s %s %d %s", value % 2 ? "win" : "loss",
             dtz ? "with a DTZ of" : "in", plies, plies == 1 ? "ply" : "plies");
    return said;
}

mntb_status verify_fail_at(mntb_error *error, const mntb_variant *variant,
                           const verify_fault *fault, bool dtz)
{
    return verify_fail(error, MNTB_CORRUPT_FILE,
                       "%sagainst %swith %s to move is stored as %s, but the rules make it %s",
                       side_words(variant, fault, MNTB_WHITE).text,
                       side_words(variant, fault, MNTB_BLACK).text,
                       fault->side_to_move == MNTB_WHITE ? "White" : "Black",
                       value_words(fault->stored, dtz).text, value_words(fault->derived, dtz).text);
}
