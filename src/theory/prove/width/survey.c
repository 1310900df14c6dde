#include "theory/prove/width/survey.h"

#include "theory/prove/width/chases.h"
#include "theory/prove/width/plies.h"

/* The greatest value of any legal position in the frame; `chase` may be NULL. */
static int greatest_value(prove_table *table, prove_table *chase, prove_frame frame)
{
    prove_view view = prove_view_of(table, frame);
    prove_chases both = chase ? prove_chases_of(chase, frame) : (prove_chases){0};
    prove_row greatest = row_of(VALUE_ILLEGAL), slice[PROVE_MAX_RANKS];
    for (int pair = 0; pair < prove_file_pairs(table->shape); pair++) {
        prove_king_files files = prove_files_of_pair(table->shape, pair);
        if (prove_kings_touch(frame, files))
            continue;
        prove_load(&view, files, slice);
        if (chase)
            prove_take_chases(&both, files, slice);
        prove_mark_illegal(frame, files, slice);
        slice[frame.black][files.black] = VALUE_ILLEGAL;
        for (int rank = 0; rank < frame.ranks; rank++)
            greatest = row_max(greatest, slice[rank]);
    }
    int value = VALUE_ILLEGAL;
    for (int file = 0; file < table->shape.files; file++)
        value = prove_max(value, greatest[file]);
    return value;
}

/* Whether the gap stands for all longer ones of its parity. */
static bool stretches(int gap, int threshold)
{
    return gap >= threshold + PROVE_SAMPLE_MARGIN - 1;
}

bool prove_survey_upper(prove_table *chase, prove_table *opening, prove_line *line)
{
    prove_shape shape = chase->shape;
    size_t count;
    prove_frame *frames = prove_sample_frames(shape, &count);
    if (!frames)
        return false;
    int by_length[PROVE_MAX_RANKS + 1] = {0};
    *line = (prove_line){0, 1};
    for (size_t i = 0; i < count; i++) {
        prove_gaps gaps = prove_gaps_of(frames[i]);
        int value = greatest_value(opening, chase, frames[i]);
        by_length[frames[i].ranks] = prove_max(by_length[frames[i].ranks], value);
        if (stretches(prove_max(gaps.below, gaps.above), shape.ends) ||
            stretches(gaps.between, shape.kings))
            line->offset = prove_max(line->offset, value);
    }
    for (int ranks = 1; ranks <= PROVE_MAX_RANKS; ranks++)
        if (by_length[ranks] > line->offset)
            line->from = ranks + 1;
    free(frames);
    return true;
}

bool prove_survey_lower(prove_table *defence, int offset, int *from)
{
    enum {
        LONGEST = PROVE_MAX_RANKS + 2 /* past every sample, in both parities */
    };
    prove_shape shape = defence->shape;
    size_t count;
    prove_frame *frames = prove_sample_frames(shape, &count);
    if (!frames)
        return false;
    bool attained[LONGEST + 1] = {false};
    for (size_t i = 0; i < count; i++) {
        prove_frame frame = frames[i];
        if (prove_ranks_ahead(frame) + greatest_value(defence, NULL, frame) < frame.ranks + offset)
            continue;
        bool endless = stretches(prove_gaps_of(frame).above, shape.ends) ||
                       stretches(frame.black - frame.white, shape.kings);
        for (int ranks = frame.ranks; ranks <= (endless ? LONGEST : frame.ranks); ranks += 2)
            attained[ranks] = true;
    }
    int ranks = LONGEST;
    while (attained[ranks])
        ranks--;
    *from = ranks < PROVE_MAX_RANKS + 1 ? ranks + 1 : 0;
    free(frames);
    return true;
}
