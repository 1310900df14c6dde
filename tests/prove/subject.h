/* A kept certificate, and a real table to compare it with. */
#ifndef MNTB_TESTS_PROVE_SUBJECT_H
#define MNTB_TESTS_PROVE_SUBJECT_H

#include "chess/krk.h"
#include "theory/prove/check/rules.h"

#include <criterion/criterion.h>
#include <mntb/generate.h>
#include <stdio.h>

typedef struct subject {
    proof_certificate certificate;
    mntb_tablebase *tablebase;
    mntb_board board;
    uint64_t seed;
} subject;

static inline void read_certificate(const char *path, proof_certificate *certificate)
{
    static char bytes[1 << 22];
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot open %s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    proof_reason reason;
    cr_assert_eq(proof_read(bytes, size, certificate, &reason), PROOF_VALID, "%s", reason.text);
}

/* `width` is a digit, or 'm' for all boards. */
static inline void read_kept(char width, proof_certificate *certificate)
{
    char path[sizeof TESTS_DIR + 48];
    snprintf(path, sizeof path, TESTS_DIR "/../tables/KRvK-%cxn.proof", width);
    read_certificate(path, certificate);
}

static inline subject open_subject(char width, int files, int ranks)
{
    subject s = {.board = {files, ranks}, .seed = (uint64_t)ranks};
    read_kept(width, &s.certificate);
    cr_assert_eq(mntb_open(NULL, &s.tablebase, NULL), MNTB_OK);
    cr_assert_eq(mntb_solve_on_demand(s.tablebase, &(mntb_table_id){NULL, s.board, "KRvK"},
                                      &(mntb_generate_options){.threads = 1}, NULL),
                 MNTB_OK);
    return s;
}

static inline void close_subject(subject *s)
{
    proof_free(&s->certificate);
    mntb_close(s->tablebase);
}

static inline mntb_square square_of(proof_square square)
{
    return mntb_square_at(square.file, square.rank);
}

static inline int real_moves(const subject *s, proof_position p)
{
    mntb_krk krk = {square_of(p.king), square_of(p.rook), square_of(p.black)};
    mntb_position position = mntb_krk_position(s->board, krk, MNTB_WHITE);
    mntb_value value;
    if (mntb_probe(s->tablebase, &position, &value, NULL) != MNTB_OK || value.outcome != MNTB_WIN)
        cr_assert_fail("a legal position is not won");
    return (value.plies + 1) / 2;
}

static inline proof_square square_number(mntb_board board, int number)
{
    return (proof_square){number % board.files, number / board.files};
}

static inline proof_position position_number(mntb_board board, uint64_t number)
{
    uint64_t area = (uint64_t)mntb_area(board);
    return (proof_position){board.files, board.ranks,
                            square_number(board, (int)(number / area / area % area)),
                            square_number(board, (int)(number % area)),
                            square_number(board, (int)(number / area % area))};
}

#endif
