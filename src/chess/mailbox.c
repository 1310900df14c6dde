#include "chess/mailbox.h"

static void mark_reach(mntb_mailbox *mailbox, mntb_board board, int kind, mntb_step step)
{
    for (int times = 1; times <= step.range && times * abs(step.files) < board.files &&
                        times * abs(step.ranks) < board.ranks;
         times++) {
        int offset = times * (step.ranks * mailbox->reach_stride + step.files);
        mailbox->reach[offset] |= 1U << (kind & 31);
        mailbox->reach[-offset] |= 1U << (kind & 31);
    }
}

/* The offsets run one past the board, to the corner outside it where captured pieces lie. */
mntb_mailbox *mntb_new_mailbox(const mntb_position *position)
{
    mntb_board board = position->board;
    int stride = board.files + MNTB_LONGEST_STEP, reach_stride = 2 * board.files + 1;
    size_t offsets = (size_t)reach_stride * (2 * (size_t)board.ranks + 1);
    size_t margin = MNTB_LONGEST_STEP * ((size_t)stride + 1);
    size_t cells = (size_t)stride * (size_t)board.ranks + 2 * margin;
    mntb_mailbox *mailbox = calloc(1, sizeof *mailbox + offsets * sizeof *mailbox->reach + cells);
    if (!mailbox)
        return NULL;
    uint32_t *reach = (uint32_t *)(mailbox + 1);
    uint8_t *walled = memset(reach + offsets, MNTB_WALL, cells);
    *mailbox = (mntb_mailbox){walled + margin, reach + offsets / 2, stride, reach_stride};
    for (int rank = 0; rank < board.ranks; rank++)
        memset(mntb_cell_at(mailbox, mntb_square_at(0, rank)), MNTB_VACANT, (size_t)board.files);
    for (int i = 0; i < position->piece_count; i++)
        *mntb_cell_at(mailbox, position->pieces[i].square) = (uint8_t)i;

    const mntb_movement *movements = mntb_variant_of(position)->movements;
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++)
        for (int i = 0; i < movements[kind].count; i++)
            mark_reach(mailbox, board, kind, movements[kind].steps[i]);
    return mailbox;
}
