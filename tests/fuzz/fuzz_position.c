/* Any text gives a printable message, or a legal position that survives being written and read. */
#include "fuzz.h"
#include "notation/pgn.h"

#include <jansson.h>
#include <string.h>

enum {
    SAMPLED_MOVES = 8
};

static void require_printable(const char *message)
{
    json_t *valid_utf8 = json_string(message);
    REQUIRE(valid_utf8);
    json_decref(valid_utf8);
    for (; *message; message++)
        REQUIRE((unsigned char)*message >= ' ');
}

static void require_moves_read_back(const mntb_position *position)
{
    mntb_move moves[SAMPLED_MOVES], read;
    size_t count = mntb_legal_moves(position, moves, SAMPLED_MOVES);
    for (size_t i = 0; i < count && i < SAMPLED_MOVES; i++) {
        mntb_move_text texts[] = {mntb_move_to_uci(position, moves[i]),
                                  mntb_move_san(position, moves[i])};
        for (int form = 0; form < 2; form++)
            REQUIRE(!mntb_read_move(position, texts[form].text, strlen(texts[form].text), &read,
                                    NULL) &&
                    mntb_same_move(read, moves[i]));
        mntb_position next = *position;
        mntb_make_move(&next, moves[i]);
        REQUIRE(mntb_check_position(&next, NULL) == MNTB_OK);
    }
}

static void require_fen_reads_back(const mntb_position *position)
{
    mntb_buffer first = {0}, second = {0};
    mntb_read_options options = {.variant = mntb_variant_of(position)};
    mntb_reading again;
    mntb_write_fen(&first, position);
    REQUIRE(mntb_read_position((char *)first.bytes, first.size, &options, &again, NULL) == MNTB_OK);
    mntb_write_fen(&second, &again.position);
    REQUIRE(!*again.warning && !strcmp((char *)first.bytes, (char *)second.bytes));
    mntb_write_diagram(&first, position);
    mntb_buffer_free(&first);
    mntb_buffer_free(&second);
}

static void require_game_reads_back(const char *text, size_t size)
{
    mntb_pgn_game game, again;
    if (mntb_read_game(text, size, NULL, &game, NULL) == MNTB_OK) {
        mntb_buffer pgn = {0};
        mntb_write_game(&pgn, &game);
        REQUIRE(!mntb_read_game((char *)pgn.bytes, pgn.size, NULL, &again, NULL));
        REQUIRE(again.count == game.count && !strcmp(again.result, game.result));
        for (size_t i = 0; i < game.count; i++)
            REQUIRE(mntb_same_move(again.moves[i], game.moves[i]));
        mntb_free_game(&again);
        mntb_buffer_free(&pgn);
    }
    for (size_t i = 0; i < game.tag_count; i++)
        require_printable(game.tags[i].value);
    mntb_free_game(&game);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_game_reads_back((const char *)data, size);
    mntb_read_options options = {.game_end = size % 2, .problem = size % 3};
    mntb_reading reading;
    mntb_error error = {0};
    mntb_status status = mntb_read_position((const char *)data, size, &options, &reading, &error);
    if (status != MNTB_OK) {
        REQUIRE(error.status == status && *error.message);
        require_printable(error.message);
        return 0;
    }
    REQUIRE(mntb_check_position(&reading.position, NULL) == MNTB_OK);
    require_printable(reading.warning);
    require_fen_reads_back(&reading.position);
    require_moves_read_back(&reading.position);
    return 0;
}
