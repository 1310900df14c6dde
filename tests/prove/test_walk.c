/* White's walk to the centre, as docs/all-boards.md gives it, against every defence. */
#include "subject.h"

enum {
    BROKEN = 100 /* an illegal move, a lost rook or no reply */
};

typedef struct walk {
    mntb_board board;
    int near;
    int8_t *known; /* one more than most_rook_moves */
} walk;

static int distance(proof_square a, proof_square b)
{
    return larger(abs(a.file - b.file), abs(a.rank - b.rank));
}

static int most_rook_moves(walk *w, proof_position p, bool parking);

static int after_any_reply(walk *w, proof_position p, bool parking)
{
    if (kings_touch(&p) || same(p.king, p.rook) || distance(p.rook, p.black) < 2)
        return BROKEN;
    int most = -1;
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = p;
        next.black = step(p.black, direction);
        if (on_board(&p, next.black) && legal_with_white_to_move(&next))
            most = larger(most, most_rook_moves(w, next, parking));
    }
    return most < 0 ? BROKEN : most;
}

static int play(walk *w, proof_position p, bool parking)
{
    proof_square centre = {(p.files - 1) / 2, (p.ranks - 1) / 2};
    if (distance(p.king, p.black) <= w->near || same(p.king, centre))
        return 0;
    parking |= distance(p.rook, p.black) == 1;
    if (parking && p.rook.file == p.king.file) {
        for (p.rook.file = 0; p.rook.file == p.king.file || abs(p.rook.file - p.black.file) < 2;)
            p.rook.file++;
        return on_board(&p, p.rook) ? 1 + after_any_reply(w, p, true) : BROKEN;
    }
    int far_end = 2 * p.black.rank < p.ranks - 1 ? p.ranks - 1 : 0;
    if (parking && p.rook.rank != far_end) {
        p.rook.rank = far_end;
        return 1 + after_any_reply(w, p, false);
    }
    p.king.file += p.king.file < centre.file;
    p.king.rank += p.king.rank < centre.rank;
    return after_any_reply(w, p, false);
}

static int most_rook_moves(walk *w, proof_position p, bool parking)
{
    size_t number = parking;
    proof_square pieces[] = {p.king, p.rook, p.black};
    for (int i = 0; i < 3; i++)
        number = (number * p.ranks + pieces[i].rank) * p.files + pieces[i].file;
    if (!w->known[number]) {
        w->known[number] = 1 + BROKEN; /* if play comes back here, the walk never ends */
        w->known[number] = (int8_t)(1 + smaller(play(w, p, parking), BROKEN));
    }
    return w->known[number] - 1;
}

static int worst_walk(int files, int ranks, int near)
{
    uint64_t area = (uint64_t)files * ranks;
    walk w = {{files, ranks}, near, calloc(2 * area * area * area, 1)};
    cr_assert(w.known);
    int worst = 0;
    for (uint64_t number = 0; number < area * area * area; number++) {
        proof_position p = position_number(w.board, number);
        if (2 * p.king.file < files && 2 * p.king.rank < ranks && legal_with_white_to_move(&p))
            worst = larger(worst, most_rook_moves(&w, p, true));
    }
    free(w.known);
    return worst;
}

Test(walk, takes_at_most_four_moves_of_the_rook)
{
    static const mntb_board boards[] = {{8, 8}, {8, 9}, {9, 9}, {8, 15}, {12, 13}};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++)
        cr_assert_leq(worst_walk(boards[i].files, boards[i].ranks, 2), 4);
}

Test(walk, cannot_go_on_with_the_kings_nearer)
{
    cr_assert_eq(worst_walk(8, 8, 1), BROKEN);
}
