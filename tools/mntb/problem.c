#include "problem.h"

#include "cli/json.h"

static const char *const castling_names[] = {"White O-O", "White O-O-O", "Black O-O",
                                             "Black O-O-O"};

cli_option problem_castling_option(problem *posed)
{
    return (cli_option){"no-castling", NULL, "neither side may castle", cli_read_flag,
                        &posed->no_castling};
}

mntb_status problem_read(problem *posed, const cli_arguments *arguments, mntb_error *error)
{
    mntb_reading reading;
    mntb_status status = query_read_operands(arguments, &posed->read_options, &reading, error);
    if (status != MNTB_OK)
        return status;
    posed->position = reading.position;
    if (posed->no_castling)
        posed->position.castling = 0;
    else if (reading.piece_list)
        posed->assumed_castling = mntb_possible_castling(&posed->position);
    posed->position.castling |= (uint8_t)posed->assumed_castling;
    return MNTB_OK;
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
    bool printed = !out.failed;
    if (printed)
        printf("%s\n\n", (const char *)out.bytes);
    mntb_buffer_free(&out);
    return printed;
}

json_t *problem_json(const problem *posed, json_t *more)
{
    json_t *assumed = json_array();
    for (int right = 0; right < 4; right++)
        if (posed->assumed_castling >> right & 1)
            assumed = cli_json_append(assumed, json_stringn(&"KQkq"[right], 1));
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, &posed->position);
    json_t *answer = json_pack("{ss so}", "fen", fen.failed ? NULL : (const char *)fen.bytes,
                               "castling_assumed", assumed);
    mntb_buffer_free(&fen);
    if (json_object_update_new(answer, more) == 0)
        return answer;
    json_decref(answer);
    return NULL;
}
