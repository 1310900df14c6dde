/* Legal moves against those that Fairy-Stockfish's present source gives, which is newer than the
 * build in Debian that test_perft.py asks. */
#include "support.h"

#include "notation/variants/ini.h"

enum {
    MOST_MOVES = 256
};

/* `theirs` has a space on both sides of each move. */
static void expect_moves(const mntb_position *position, const char *theirs, const char *row)
{
    mntb_move moves[MOST_MOVES];
    size_t count = mntb_legal_moves(position, moves, MOST_MOVES), spaces = 0;
    for (const char *at = theirs; *at; at++)
        spaces += *at == ' ';
    cr_assert_eq(count + 1, spaces, "%s", row);
    for (size_t i = 0; i < count; i++) {
        char move[40];
        snprintf(move, sizeof move, " %s ", mntb_move_to_uci(position, moves[i]).text);
        cr_expect(strstr(theirs, move), "%s: %s", row, move);
    }
}

Test(recorded_moves, are_ours_unless_the_position_is_refused)
{
    variants_file *file;
    cr_assert_eq(variants_read(TESTS_DIR "/chess/recorded.ini", &file, NULL), MNTB_OK);
    FILE *rows = fopen(TESTS_DIR "/chess/recorded-moves.tsv", "r");
    cr_assert(rows);
    int compared = 0;
    for (char row[2048]; fgets(row, sizeof row, rows);) {
        char name[32], fen[128], refusal[64], moves[1600] = " ";
        if (*row == '#')
            continue;
        cr_assert_eq(
            sscanf(row, "%31[^\t]\t%127[^\t]\t%63[^\t]\t%1500[^\n]", name, fen, refusal, moves + 1),
            4, "%s", row);
        moves[strlen(moves)] = ' ';
        const mntb_variant *variant;
        mntb_position position;
        mntb_error error;
        mntb_status status = variants_find(file, name, &variant, &error);
        if (status == MNTB_OK)
            status = mntb_parse_variant_position(variant, fen, NULL, &position, &error);
        if (strcmp(refusal, "-") != 0) {
            cr_expect(status == MNTB_UNSUPPORTED_MATERIAL && strstr(error.message, refusal), "%s",
                      row);
            continue;
        }
        cr_assert_eq(status, MNTB_OK, "%s%s", row, error.message);
        expect_moves(&position, moves, row);
        compared++;
    }
    cr_expect_gt(compared, 40);
    fclose(rows);
    variants_free(file);
}
