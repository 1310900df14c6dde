#include "problem.h"

#include "base/error.h"
#include "cli/json.h"

static const char *const castling_names[] = {"White O-O", "White O-O-O", "Black O-O",
                                             "Black O-O-O"};

cli_option problem_castling_option(problem_options *options)
{
    return (cli_option){"no-castling", NULL, "neither side may castle", cli_read_flag,
                        &options->no_castling};
}

mntb_status problem_load_rules(problem_options *options, mntb_error *error)
{
    options->reading.problem = true;
    return query_load_rules(&options->rules, &options->reading, error);
}

static bool has_kind(const mntb_position *position, int kind)
{
    for (int i = 0; i < position->piece_count; i++)
        if (position->pieces[i].kind == kind)
            return true;
    return false;
}

/* In a fairy problem a pawn may become any orthodox piece, whatever its letter, and any fairy
 * piece that the diagram has. */
static mntb_status add_promotions(problem *posed, mntb_error *error)
{
    mntb_pawn_rules *pawns = &posed->variant.pawns;
    char *letter = posed->assumed_promotions;
    for (int kind = MNTB_KNIGHT; kind < MNTB_KINDS; kind++) {
        bool wanted = kind <= MNTB_QUEEN ? posed->variant.letters[kind] != 0
                                         : kind != MNTB_KING && has_kind(&posed->position, kind);
        if (!wanted || memchr(pawns->promotions, kind, (size_t)pawns->promotion_count))
            continue;
        if (pawns->promotion_count == MNTB_MAX_PROMOTIONS)
            return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                             "the limit for the kinds of piece that a pawn may become is %d",
                             MNTB_MAX_PROMOTIONS);
        pawns->promotions[pawns->promotion_count++] = (uint8_t)kind;
        *letter++ = posed->variant.letters[kind];
        mntb_set_variant(&posed->position, &posed->variant);
    }
    return MNTB_OK;
}

mntb_status problem_pose(problem *posed, const problem_options *options,
                         const mntb_reading *reading, mntb_error *error)
{
    *posed =
        (problem){.position = reading->position, .variant = *mntb_variant_of(&reading->position)};
    if (options->no_castling)
        posed->position.castling = 0;
    else if (reading->piece_list && posed->variant.castling.style != MNTB_CASTLE_FROM_ANYWHERE)
        posed->assumed_castling = mntb_possible_castling(&posed->position);
    posed->position.castling |= (uint8_t)posed->assumed_castling;
    return posed->variant.name || !has_kind(&posed->position, MNTB_PAWN)
               ? MNTB_OK
               : add_promotions(posed, error);
}

bool problem_print(const problem *posed)
{
    mntb_buffer out = {0};
    mntb_write_diagram(&out, &posed->position);
    mntb_buffer_format(&out, "\n");
    mntb_write_fen(&out, &posed->position);
    const char *lead = "\nCastling is assumed, as king and rook are at home: ";
    for (int right = 0; right < 4; right++)
        if (posed->assumed_castling >> right & 1) {
            mntb_buffer_format(&out, "%s%s", lead, castling_names[right]);
            lead = ", ";
        }
    if (*posed->assumed_promotions)
        mntb_buffer_format(&out, "\nPawns may also promote to: %s", posed->assumed_promotions);
    bool printed = !out.failed;
    if (printed)
        printf("%s\n\n", (const char *)out.bytes);
    mntb_buffer_free(&out);
    return printed;
}

void problem_put(cli_rows *rows, const problem *posed)
{
    json_t *assumed = json_array();
    for (int right = 0; right < 4; right++)
        if (posed->assumed_castling >> right & 1)
            cli_json_push(&assumed, json_stringn(&"KQkq"[right], 1));
    cli_put_fen(rows, "fen", &posed->position);
    cli_put_json(rows, "castling_assumed", assumed);
    cli_put_text(rows, "promotions_assumed", posed->assumed_promotions);
}
