#include "theory/prove/width/plies.h"

typedef struct king_step {
    const prove_view *view;
    prove_king_files files;
    int rise;
} king_step;

static prove_frame frame_after(prove_frame frame, bool white_moves, int rise)
{
    *(white_moves ? &frame.white : &frame.black) += rise;
    return frame;
}

prove_ply prove_ply_of(prove_table *next, prove_frame frame, bool white_moves)
{
    prove_ply ply = {.files = next->shape.files, .frame = frame, .white_moves = white_moves};
    for (int rise = -1; rise <= 1; rise++) {
        int rank = (white_moves ? frame.white : frame.black) + rise;
        if (rank >= 0 && rank < frame.ranks)
            ply.after[rise + 1] = prove_view_of(next, frame_after(frame, white_moves, rise));
    }
    return ply;
}

static int list_king_steps(const prove_ply *ply, prove_king_files files, king_step steps[8])
{
    int count = 0;
    for (int rise = -1; rise <= 1; rise++) {
        const prove_view *view = &ply->after[rise + 1];
        prove_frame frame = frame_after(ply->frame, ply->white_moves, rise);
        for (int shift = -1; view->table && shift <= 1; shift++) {
            prove_king_files moved = files;
            int file = *(ply->white_moves ? &moved.white : &moved.black) += shift;
            if ((rise || shift) && file >= 0 && file < ply->files &&
                !prove_kings_touch(frame, moved))
                steps[count++] = (king_step){view, moved, rise};
        }
    }
    return count;
}

static uint64_t last_change(const prove_view *view, prove_king_files files)
{
    return view->table->changed[prove_slice_number(view, files)];
}

uint64_t prove_ply_last_change(const prove_ply *ply, prove_king_files files)
{
    king_step steps[8];
    uint64_t last = ply->white_moves ? last_change(&ply->after[1], files) : 0;
    for (int i = list_king_steps(ply, files, steps); i-- > 0;) {
        uint64_t time = last_change(steps[i].view, steps[i].files);
        last = time > last ? time : last;
    }
    return last;
}

static int side_of(int place, int middle)
{
    return (place > middle) - (place < middle);
}

/* The files of `rank` from which the rook attacks Black's king. */
static prove_row checking_files(prove_frame frame, prove_king_files files, int rank)
{
    if (rank != frame.black) {
        bool shielded = files.white == files.black &&
                        side_of(rank, frame.white) != side_of(frame.black, frame.white);
        return row_files() == row_of(shielded ? -1 : files.black);
    }
    if (frame.white != frame.black)
        return row_of(-1);
    return files.black < files.white ? row_files() < row_of(files.white)
                                     : row_files() > row_of(files.white);
}

void prove_mark_illegal(prove_frame frame, prove_king_files files, prove_row *slice)
{
    for (int rank = 0; rank < frame.ranks; rank++)
        slice[rank] =
            row_choose(checking_files(frame, files, rank), row_of(VALUE_ILLEGAL), slice[rank]);
    slice[frame.white][files.white] = VALUE_ILLEGAL;
    slice[frame.black][files.black] = VALUE_NEVER;
}

void prove_black_ply(const prove_ply *ply, prove_king_files files, prove_row *slice)
{
    prove_frame frame = ply->frame;
    prove_row after[PROVE_MAX_RANKS], off_board = row_files() >= row_of(ply->files);
    for (int rank = 0; rank < frame.ranks; rank++)
        slice[rank] = row_choose(off_board, row_of(VALUE_NEVER), row_of(VALUE_ILLEGAL));
    king_step steps[8];
    for (int i = list_king_steps(ply, files, steps); i-- > 0;) {
        prove_load(steps[i].view, steps[i].files, after);
        for (int rank = 0; rank < frame.ranks; rank++)
            slice[rank] = row_max(slice[rank], after[rank]);
    }
    for (int rank = 0; rank < frame.ranks; rank++) {
        prove_row stuck = slice[rank] == row_of(VALUE_ILLEGAL);
        if (row_any(stuck))
            slice[rank] = row_choose(stuck & ~checking_files(frame, files, rank),
                                     row_of(VALUE_NEVER), slice[rank]);
    }
    slice[frame.white][files.white] = slice[frame.black][files.black] = VALUE_NEVER;
}

/* Only White's king can block the rook: with Black's in the way, it would be giving check. */
static void slide_along_ranks(prove_frame frame, int king_file, const prove_row *after,
                              prove_row *best)
{
    for (int rank = 0; rank < frame.ranks; rank++)
        best[rank] = row_min_of_others(after[rank]);
    prove_row left = row_files() < row_of(king_file), never = row_of(VALUE_NEVER);
    best[frame.white] =
        row_choose(left, row_min_of_others(row_choose(left, after[frame.white], never)),
                   row_min_of_others(row_choose(left, never, after[frame.white])));
}

static void slide_along_files(prove_frame frame, int king_file, int direction,
                              const prove_row *after, prove_row *best)
{
    prove_row passed = row_of(VALUE_NEVER);
    for (int rank = direction > 0 ? 0 : frame.ranks - 1; rank >= 0 && rank < frame.ranks;
         rank += direction) {
        best[rank] = row_min(best[rank], passed);
        passed = row_min(passed, after[rank]);
        if (rank == frame.white)
            passed = row_choose(row_files() == row_of(king_file), row_of(VALUE_NEVER), passed);
    }
}

void prove_white_ply(const prove_ply *ply, prove_king_files files, int gain, prove_row *slice)
{
    prove_frame frame = ply->frame;
    prove_row after[PROVE_MAX_RANKS];
    prove_load(&ply->after[1], files, after);
    slide_along_ranks(frame, files.white, after, slice);
    slide_along_files(frame, files.white, 1, after, slice);
    slide_along_files(frame, files.white, -1, after, slice);
    king_step steps[8];
    for (int i = list_king_steps(ply, files, steps); i-- > 0;) {
        prove_row change = row_of(-gain * steps[i].rise);
        prove_load(steps[i].view, steps[i].files, after);
        for (int rank = 0; rank < frame.ranks; rank++)
            slice[rank] = row_min(slice[rank], after[rank] + change);
    }
    for (int rank = 0; rank < frame.ranks; rank++)
        slice[rank] += 1;
}
