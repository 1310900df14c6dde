/* forge TABLE POSITION MOVES > FORGED
 *
 * Writes a small table again with right checksums and one value changed: White's moves to mate in
 * POSITION, with 0 for a draw. Its pieces are listed as K, R, k, and Black's king is at home. */
#include "chess/krk.h"
#include "table/codec/krk/writer.h"

#include <stdio.h>

enum {
    MAX_SIDE = 8,
    MAX_AREA = MAX_SIDE * MAX_SIDE
};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void copy_slice(mntb_tablebase *tablebase, mntb_writer *writer, mntb_krk kings,
                       const mntb_position *victim, int moves)
{
    static const uint16_t starts[MAX_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7};
    mntb_board board = victim->board;
    mntb_position position = mntb_krk_position(board, kings, MNTB_WHITE);
    int32_t plies[MAX_AREA];
    uint16_t cells[MAX_AREA];
    require(mntb_probe_slice(tablebase, &position, 1, plies, MAX_AREA, NULL) == MNTB_OK);
    for (int rook = 0; rook < mntb_area(board); rook++)
        cells[rook] = (uint16_t)(plies[rook] > 0 ? (plies[rook] + 1) / 2 : 0);
    if (mntb_same_square(kings.white_king, victim->pieces[0].square) &&
        mntb_same_square(kings.black_king, victim->pieces[2].square))
        cells[mntb_square_index(board, victim->pieces[1].square)] = (uint16_t)moves;
    mntb_grid grid = {board.files, board.ranks, 0, starts, starts, cells};
    require(mntb_writer_add(writer, kings.white_king, kings.black_king, &grid));
}

int main(int argc, char **argv)
{
    mntb_tablebase *tablebase;
    mntb_table_id id = {0};
    mntb_position victim;
    const mntb_statistics *statistics;
    require(argc == 4 && mntb_open(NULL, &tablebase, NULL) == MNTB_OK &&
            mntb_add_table_file(tablebase, argv[1], &id, NULL) == MNTB_OK &&
            id.board.ranks <= MAX_SIDE &&
            mntb_parse_position(argv[2], &id.board, &victim, NULL) == MNTB_OK &&
            mntb_get_table_statistics(tablebase, &id, &statistics, NULL) == MNTB_OK);

    mntb_board board = id.board;
    mntb_writer *writer = mntb_writer_create(board);
    require(writer);
    for (int32_t home = 0; home < mntb_home_count(board); home++)
        for (int32_t white = 0; white < mntb_area(board); white++) {
            mntb_krk kings = {.white_king = mntb_square_of(board, white),
                              .black_king = mntb_home_square(board, home)};
            if (!mntb_touch(kings.white_king, kings.black_king))
                copy_slice(tablebase, writer, kings, &victim, (int)strtol(argv[3], NULL, 10));
        }
    mntb_buffer file = {0};
    require(mntb_writer_finish(writer, statistics, &file) &&
            fwrite(file.bytes, file.size, 1, stdout) == 1);
    mntb_buffer_free(&file);
    mntb_writer_destroy(writer);
    mntb_close(tablebase);
    return 0;
}
