// What an engine does: fills in a position from its own board, and ranks the moves.
//
//   c++ engine.cpp $(pkg-config --cflags --libs mntb) -o engine
//   ./engine tables
#include <mntb/mntb.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

// One of these can serve all of the engine's threads.
class Tablebase
{
  public:
    explicit Tablebase(const char *search_path)
    {
        mntb_tablebase *opened;
        mntb_error error;
        if (mntb_open(search_path, &opened, &error) != MNTB_OK)
            throw std::runtime_error(error.message);
        handle.reset(opened);
    }

    std::vector<mntb_ranked_move> rank_moves(const mntb_position &position) const
    {
        std::vector<mntb_ranked_move> moves(position.board.files + position.board.ranks + 8);
        size_t count;
        mntb_error error;
        if (mntb_rank_moves(handle.get(), &position, moves.data(), moves.size(), &count, &error))
            throw std::runtime_error(error.message);
        moves.resize(count);
        return moves;
    }

  private:
    std::unique_ptr<mntb_tablebase, void (*)(mntb_tablebase *)> handle{nullptr, mntb_close};
};

int main(int argc, char **argv)
try {
    const Tablebase tablebase(argc > 1 ? argv[1] : "tables");

    mntb_position position{};
    position.board = {8, 8};
    position.side_to_move = MNTB_WHITE;
    position.halfmove_clock = 82;
    position.pieces[position.piece_count++] = {{7, 0}, MNTB_WHITE, MNTB_KING}; // h1
    position.pieces[position.piece_count++] = {{0, 0}, MNTB_WHITE, MNTB_ROOK}; // a1
    position.pieces[position.piece_count++] = {{7, 7}, MNTB_BLACK, MNTB_KING}; // h8

    for (const mntb_ranked_move &ranked : tablebase.rank_moves(position)) {
        char uci[MNTB_MOVE_TEXT_SIZE];
        if (mntb_mate_fits(&position, ranked.value, MNTB_FIFTY_MOVES) &&
            mntb_format_move(&position, ranked.move, MNTB_UCI, uci, nullptr) == MNTB_OK)
            std::cout << uci << " mates in " << (ranked.value.plies + 1) / 2 << " moves\n";
    }
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
