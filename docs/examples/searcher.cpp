// A small alpha-beta searcher for endgames on 8x8, with a board and a move generator of its own. It
// makes its tables at first start, and then searches a position without them and with them. It does
// not castle, and knows no draws by repetition or by the move count.
//
//   c++ -O2 searcher.cpp $(pkg-config --cflags --libs mntb-generate) -o searcher
//   ./searcher [FOLDER [MEN [DEPTH [FEN]]]]
#include <mntb/generate.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <vector>

namespace
{

constexpr mntb_board board = {8, 8};
constexpr int mate = 30000, max_pieces = 32, max_depth = 64;
constexpr int worth[] = {0, 100, 300, 300, 500, 900, 0}; // by kind

void require(mntb_status status, const mntb_error &error)
{
    if (status != MNTB_OK)
        throw std::runtime_error(error.message);
}

// ---- The rules ----

mntb_square square_at(int file, int rank)
{
    return {static_cast<int16_t>(file), static_cast<int16_t>(rank)};
}

bool on_board(mntb_square square)
{
    return square.file >= 0 && square.file < 8 && square.rank >= 0 && square.rank < 8;
}

struct Move {
    mntb_square from, to;
    uint8_t promotion;
    int gain; // in material
};

// The pieces are kept as the library takes them, so that a probe copies nothing.
struct Position {
    std::array<mntb_piece, max_pieces> pieces;
    std::array<uint8_t, 64> occupants; // a piece's number plus 1
    int count, side;
    mntb_square en_passant;

    uint8_t &occupant(mntb_square square)
    {
        return occupants[8 * square.rank + square.file];
    }

    const mntb_piece *at(mntb_square square) const
    {
        const int number = occupants[8 * square.rank + square.file];
        return number ? &pieces[number - 1] : nullptr;
    }

    bool is_en_passant(mntb_square to) const
    {
        return to.rank && to.rank == en_passant.rank && to.file == en_passant.file;
    }

    void play(Move move)
    {
        const bool pawn = at(move.from)->kind == MNTB_PAWN;
        const mntb_square target =
            pawn && is_en_passant(move.to) ? square_at(move.to.file, move.from.rank) : move.to;
        if (const uint8_t taken = occupant(target)) {
            pieces[taken - 1] = pieces[--count];
            occupant(pieces[taken - 1].square) = taken;
            occupant(target) = 0;
        }
        std::swap(occupant(move.from), occupant(move.to));
        mntb_piece &mover = pieces[occupant(move.to) - 1];
        mover.square = move.to;
        mover.kind = move.promotion ? move.promotion : mover.kind;
        const bool double_step = pawn && std::abs(move.to.rank - move.from.rank) == 2;
        en_passant = double_step ? square_at(move.to.file, side ? 5 : 2) : square_at(0, 0);
        side = !side;
    }

    bool attacks(mntb_piece piece, mntb_square target) const
    {
        const int files = target.file - piece.square.file, ranks = target.rank - piece.square.rank;
        const int distance = std::max(std::abs(files), std::abs(ranks));
        const bool straight = !files || !ranks, diagonal = std::abs(files) == std::abs(ranks);
        if (piece.kind == MNTB_PAWN)
            return diagonal && ranks == (piece.colour == MNTB_WHITE ? 1 : -1);
        if (piece.kind == MNTB_KNIGHT)
            return std::abs(files * ranks) == 2;
        if (piece.kind == MNTB_KING)
            return distance == 1;
        bool open =
            (straight && piece.kind != MNTB_BISHOP) || (diagonal && piece.kind != MNTB_ROOK);
        for (int i = 1; open && i < distance; i++)
            open = !at(
                square_at(target.file - i * files / distance, target.rank - i * ranks / distance));
        return open;
    }

    bool in_check(int colour) const
    {
        const auto end = pieces.begin() + count;
        const auto king = std::find_if(pieces.begin(), end, [&](mntb_piece piece) {
            return piece.colour == colour && piece.kind == MNTB_KING;
        });
        return std::any_of(pieces.begin(), end, [&](mntb_piece piece) {
            return piece.colour != colour && attacks(piece, king->square);
        });
    }

    void add_pawn_moves(mntb_square from, std::vector<Move> &moves) const
    {
        const int forward = side == MNTB_WHITE ? 1 : -1;
        for (int aside = -1; aside <= 1; aside++) {
            const mntb_square to = square_at(from.file + aside, from.rank + forward);
            if (!on_board(to) ||
                (aside ? !(at(to) ? at(to)->colour != side : is_en_passant(to)) : !!at(to)))
                continue;
            const int gain = aside ? worth[at(to) ? at(to)->kind : +MNTB_PAWN] : 0;
            if (to.rank % 7)
                moves.push_back({from, to, 0, gain});
            for (uint8_t kind = MNTB_KNIGHT; to.rank % 7 == 0 && kind <= MNTB_QUEEN; kind++)
                moves.push_back({from, to, kind, gain + worth[kind]});
            const mntb_square further = square_at(to.file, to.rank + forward);
            if (!aside && from.rank == (side ? 6 : 1) && !at(further))
                moves.push_back({from, further, 0, 0});
        }
    }

    void add_piece_moves(mntb_piece piece, std::vector<Move> &moves) const
    {
        static const int steps[16][2] = {{1, 0},   {0, 1},   {-1, 0}, {0, -1}, {1, 1},  {-1, 1},
                                         {-1, -1}, {1, -1},  {2, 1},  {1, 2},  {-1, 2}, {-2, 1},
                                         {-2, -1}, {-1, -2}, {1, -2}, {2, -1}};
        static const int first_step[] = {0, 0, 8, 4, 0, 0, 0}, end_step[] = {0, 0, 16, 8, 4, 8, 8};
        const int range = piece.kind == MNTB_KNIGHT || piece.kind == MNTB_KING ? 1 : 7;
        for (int step = first_step[piece.kind]; step < end_step[piece.kind]; step++)
            for (int i = 1; i <= range; i++) {
                const mntb_square to = square_at(piece.square.file + i * steps[step][0],
                                                 piece.square.rank + i * steps[step][1]);
                if (!on_board(to) || (at(to) && at(to)->colour == side))
                    break;
                moves.push_back({piece.square, to, 0, at(to) ? worth[at(to)->kind] : 0});
                if (at(to))
                    break;
            }
    }

    // Those that leave the king in check too. Captures and promotions come first.
    void list_moves(std::vector<Move> &moves) const
    {
        moves.clear();
        for (int i = 0; i < count; i++)
            if (pieces[i].colour == side && pieces[i].kind == MNTB_PAWN)
                add_pawn_moves(pieces[i].square, moves);
            else if (pieces[i].colour == side)
                add_piece_moves(pieces[i], moves);
        std::sort(moves.begin(), moves.end(), [](Move a, Move b) { return a.gain > b.gain; });
    }
};

// ---- The tables ----

// One of these can serve all of an engine's threads.
class Tablebase
{
  public:
    Tablebase(const char *folder, int men)
    {
        mntb_tablebase *opened;
        mntb_error error;
        require(mntb_open(folder, &opened, &error), error);
        handle.reset(opened);
        require(mntb_set_max_men(opened, men, &error), error);
        require(mntb_get_coverage(opened, nullptr, board, &coverage, &error), error);
        if (coverage.complete < men) {
            std::fprintf(stderr, "Making the tables of up to %d men in %s\n", men, folder);
            mntb_generate_options options{};
            options.folder = folder;
            options.metric = MNTB_DTM;
            require(mntb_generate_all(opened, nullptr, board, men, &options, &error), error);
            require(mntb_get_coverage(opened, nullptr, board, &coverage, &error), error);
        }
        // What the cache cannot hold is read when the search needs it.
        const mntb_status status = mntb_preload(opened, nullptr, board, men, nullptr, &error);
        require(status == MNTB_OVER_LIMIT ? MNTB_OK : status, error);
    }

    bool probe(const Position &position, mntb_value &value) const
    {
        const mntb_piece_list list = {nullptr,        board,         position.pieces.data(),
                                      position.count, position.side, position.en_passant};
        return position.count <= coverage.largest &&
               mntb_probe_pieces(handle.get(), &list, &value, nullptr) == MNTB_OK;
    }

  private:
    std::unique_ptr<mntb_tablebase, void (*)(mntb_tablebase *)> handle{nullptr, mntb_close};
    mntb_coverage coverage{};
};

// ---- The search ----

struct Searcher {
    const Tablebase *tablebase; // or none
    std::array<std::vector<Move>, max_depth + 2 * max_pieces> moves_at;
    Move best;
    long long nodes, probes;

    static int evaluate(const Position &position)
    {
        int score = 0;
        for (int i = 0; i < position.count; i++)
            score += worth[position.pieces[i].kind] *
                     (position.pieces[i].colour == position.side ? 1 : -1);
        return score;
    }

    // Past the depth, only captures and promotions are tried.
    int search(const Position &position, int depth, int ply, int alpha, int beta)
    {
        nodes++;
        mntb_value value;
        if (ply && tablebase && tablebase->probe(position, value)) {
            probes++;
            return value.outcome * (mate - ply - value.plies);
        }
        if (depth <= 0 && (alpha = std::max(alpha, evaluate(position))) >= beta)
            return alpha;
        position.list_moves(moves_at[ply]);
        bool has_move = depth <= 0;
        for (const Move move : moves_at[ply]) {
            if (alpha >= beta || (depth <= 0 && !move.gain))
                break;
            Position next = position;
            next.play(move);
            if (next.in_check(position.side))
                continue;
            has_move = true;
            const int score = -search(next, depth - 1, ply + 1, -beta, -alpha);
            if (score > alpha && !ply)
                best = move;
            alpha = std::max(alpha, score);
        }
        return has_move ? alpha : position.in_check(position.side) ? ply - mate : 0;
    }
};

void analyse(const mntb_position &given, int depth, const Tablebase *tablebase)
{
    Position position = {{}, {}, given.piece_count, given.side_to_move, given.en_passant};
    for (int i = 0; i < position.count; i++) {
        position.pieces.at(i) = given.pieces[i];
        position.occupant(given.pieces[i].square) = static_cast<uint8_t>(i + 1);
    }
    Searcher searcher = {tablebase, {}, {}, 0, 0};
    const std::clock_t start = std::clock();
    const int score = searcher.search(position, depth, 0, -mate, mate);
    const double seconds = static_cast<double>(std::clock() - start + 1) / CLOCKS_PER_SEC;

    char move[MNTB_MOVE_TEXT_SIZE] = "no move";
    const Move best = searcher.best;
    mntb_format_move(&given, {best.from, best.to, best.promotion, {}}, MNTB_SAN, move, nullptr);
    std::printf("%s probing: %s, ", tablebase ? "with" : "without", move);
    if (std::abs(score) > mate / 2)
        std::printf("%s in %d plies", score > 0 ? "mates" : "is mated", mate - std::abs(score));
    else
        std::printf("score %d", score);
    std::printf("; %lld nodes, %lld probes, %.0f nodes a second\n", searcher.nodes, searcher.probes,
                static_cast<double>(searcher.nodes) / seconds);
}

} // namespace

int main(int argc, char **argv)
try {
    const int men = argc > 2 ? std::atoi(argv[2]) : 4, depth = argc > 3 ? std::atoi(argv[3]) : 9;
    const char *fen = argc > 4 ? argv[4] : "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1"; // Lucena's
    if (depth < 1 || depth > max_depth)
        throw std::runtime_error("the depth is from 1 to 64 plies");
    mntb_position position;
    mntb_error error;
    require(mntb_parse_position(fen, &board, &position, &error), error);
    const Tablebase tablebase(argc > 1 ? argv[1] : "tables", men);
    analyse(position, depth, nullptr);
    analyse(position, depth, &tablebase);
} catch (const std::exception &failure) {
    std::fprintf(stderr, "searcher: %s\n", failure.what());
    return 1;
}
