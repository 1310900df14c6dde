// What an engine does: fills in a position from its own board, and lists the moves that
// win under the fifty-move rule, best first.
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

    std::vector<mntb_assessed_move> assess_moves(const mntb_position &position) const
    {
        std::vector<mntb_assessed_move> moves(mntb_move_bound(&position));
        size_t count;
        mntb_error error;
        if (mntb_assess_moves(handle.get(), &position, moves.data(), moves.size(), &count, &error))
            throw std::runtime_error(error.message);
        moves.resize(count);
        return moves;
    }

  private:
    std::unique_ptr<mntb_tablebase, void (*)(mntb_tablebase *)> handle{nullptr, mntb_close};
};

static std::ostream &operator<<(std::ostream &out, mntb_square square)
{
    return out << static_cast<char>('a' + square.file) << square.rank + 1;
}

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

    for (const mntb_assessed_move &assessed : tablebase.assess_moves(position))
        if (assessed.assessment.result == MNTB_RESULT_WIN)
            std::cout << assessed.move.from << assessed.move.to << " mates in "
                      << (assessed.assessment.value.plies + 1) / 2 << " moves\n";
} catch (const std::exception &failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
