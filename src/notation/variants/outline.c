/* Applies a section's settings to an outline. Where two keys set one rule, the order is
 * Fairy-Stockfish's, whatever their order in the file: the key for one side has the last word. */
#include "notation/variants/outline.h"

#include "base/error.h"

void outline_fill_ranks(const outline *of, outline_region *region, int colour, int first, int last)
{
    for (int own = first; own <= last; own++) {
        int rank = colour == MNTB_WHITE ? own : of->ranks - 1 - own;
        if (rank >= 0 && rank < OUTLINE_MAX_SIDE)
            region->ranks[rank] = UINT32_MAX;
    }
}

static void set_ranks(const outline *of, outline_region regions[2], int first, int last)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        regions[colour] = (outline_region){0};
        outline_fill_ranks(of, &regions[colour], colour, first, last);
    }
}

static void read_flag(section_reader *in, const char *key, bool *flag)
{
    const ini_setting *setting = ini_read(in, key, "");
    if (!setting)
        return;
    *flag = !strcmp(setting->value, "true");
    if (!*flag && strcmp(setting->value, "false") != 0)
        ini_refuse(in, setting, "true or false");
}

/* Takes a number from 1, and gives it from 0. -1 if there is none. */
static int take_number(const char **text)
{
    size_t digits = strspn(*text, "0123456789");
    long number = digits && digits <= 2 ? strtol(*text, NULL, 10) : 0;
    *text += digits;
    return number <= OUTLINE_MAX_SIDE ? (int)number - 1 : -1;
}

static int take_letter(const char **text)
{
    char capital = mntb_capital(**text);
    if (capital < 'A' || capital > 'Z')
        return -1;
    ++*text;
    return capital - 'A';
}

/* Reads a file or a rank, and says whether the section has it. A file may be a letter. */
static bool read_line(section_reader *in, const char *key, bool is_file, int *line)
{
    const ini_setting *setting = ini_read(in, key, "");
    if (!setting)
        return false;
    const char *text = setting->value;
    int value = is_file && *text > '9' ? take_letter(&text) : take_number(&text);
    if (value >= 0 && !*text)
        *line = value;
    else
        ini_refuse(in, setting,
                   is_file ? "a file from a to z, or from 1 to 26" : "a rank from 1 to 26");
    return in->status == MNTB_OK;
}

/* Adds "e4", "*4" or "e*". */
static bool take_squares(const char **text, outline_region *region)
{
    bool all_files = **text == '*';
    *text += all_files;
    int file = all_files ? 0 : take_letter(text);
    bool all_ranks = **text == '*';
    *text += all_ranks;
    int rank = all_ranks ? 0 : take_number(text);
    if (file < 0 || rank < 0)
        return false;
    for (int last = all_ranks ? OUTLINE_MAX_SIDE - 1 : rank; rank <= last; rank++)
        region->ranks[rank] |= all_files ? UINT32_MAX : 1U << file;
    return true;
}

static void read_region(section_reader *in, const char *key, const char *side,
                        outline_region *region)
{
    const ini_setting *setting = ini_read(in, key, side);
    if (!setting)
        return;
    *region = (outline_region){0};
    for (const char *at = setting->value; *at && *at != '-' && in->status == MNTB_OK;
         at += strspn(at, " \t"))
        if (!take_squares(&at, region))
            ini_refuse(in, setting, "squares such as e4, ranks such as *8, or -");
}

/* The older keys, which give ranks. Fairy-Stockfish reads doubleStepRankMin only if doubleStepRank
 * is absent, and takes the second rank for the one that it does not read. */
static void read_pawn_ranks(section_reader *in, outline *out)
{
    int promotion = 0, first = 1, last = 1;
    if (read_line(in, "promotionRank", false, &promotion))
        set_ranks(out, out->promotion, promotion, OUTLINE_MAX_SIDE);
    bool has_first = read_line(in, "doubleStepRankMin", false, &first);
    if (read_line(in, "doubleStepRank", false, &last))
        set_ranks(out, out->double_step, 1, last);
    else if (has_first)
        set_ranks(out, out->double_step, first, 1);
}

static void read_pawns(section_reader *in, outline *out)
{
    static const outline_region nowhere[2];
    read_pawn_ranks(in, out);
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        read_region(in, "promotionRegion", ini_sides[colour], &out->promotion[colour]);
        read_region(in, "doubleStepRegion", ini_sides[colour], &out->double_step[colour]);
        read_region(in, "enPassantRegion", "", &out->en_passant[colour]);
        read_region(in, "enPassantRegion", ini_sides[colour], &out->en_passant[colour]);
    }
    read_flag(in, "mandatoryPawnPromotion", &out->must_promote);
    read_flag(in, "doubleStep", &out->has_double_step);
    read_flag(in, "immobilityIllegal", &out->immobility_illegal);

    /* Each clears the other, so a child must give both the flag and the regions again. */
    if (!out->has_double_step)
        memset(out->double_step, 0, sizeof out->double_step);
    out->has_double_step = memcmp(out->double_step, nowhere, sizeof nowhere) != 0;
}

static void read_castling(section_reader *in, outline *out)
{
    read_flag(in, "castling", &out->castling);
    read_flag(in, "chess960", &out->chess960);
    read_flag(in, "castlingDroppedPiece", &out->castling_dropped);
    read_line(in, "castlingRank", false, &out->castling_rank);
    read_line(in, "castlingKingFile", true, &out->king_file);
    read_line(in, "castlingQueensideFile", true, &out->king_targets[0]);
    read_line(in, "castlingKingsideFile", true, &out->king_targets[1]);
    read_line(in, "castlingRookQueensideFile", true, &out->rook_files[0]);
    read_line(in, "castlingRookKingsideFile", true, &out->rook_files[1]);
}

static int32_t read_moves(section_reader *in, const char *key, int32_t moves)
{
    const ini_setting *setting = ini_read(in, key, "");
    if (!setting)
        return moves;
    char *end;
    long number = strtol(setting->value, &end, 10);
    if (!*end && number >= 0 && number <= MNTB_MAX_RULE)
        return (int32_t)number;
    _Static_assert(MNTB_MAX_RULE == 1000000, "the message gives the limit");
    ini_refuse(in, setting, "a number from 0 to 1000000");
    return moves;
}

static void read_game_end(section_reader *in, outline *out)
{
    static const char *const countings[] = {[MNTB_COUNT_NONE] = "none",
                                            [MNTB_COUNT_MAKRUK] = "makruk",
                                            [MNTB_COUNT_ASEAN] = "asean",
                                            [MNTB_COUNT_OTHER] = "cambodian"};
    read_flag(in, "extinctionPseudoRoyal", &out->pseudo_royal);
    out->repetition_ends = read_moves(in, "nFoldRule", out->repetition_ends) != 0;
    out->count_rule.moves = read_moves(in, "nMoveRule", out->count_rule.moves);
    const ini_setting *setting = ini_read(in, "countingRule", "");
    for (int i = MNTB_COUNT_NONE; setting && i <= MNTB_COUNT_OTHER; i++)
        if (!strcmp(setting->value, countings[i])) {
            out->count_rule.counting = (mntb_counting)i;
            return;
        }
    if (setting)
        ini_refuse(in, setting, "makruk, cambodian, asean or none");
}

mntb_status outline_apply(outline *out, ini_section *section, mntb_error *error)
{
    if (section->bad_line)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "line %lu is not a setting, such as maxRank = 10",
                         section->bad_line);
    section_reader in = {section, MNTB_OK, error};
    int line = 0;
    if (read_line(&in, "maxFile", true, &line))
        out->files = line + 1;
    if (read_line(&in, "maxRank", false, &line))
        out->ranks = line + 1;
    const ini_setting *start = ini_read(&in, "startFen", "");
    if (start)
        memcpy(out->start, start->value, sizeof out->start);
    outline_read_pieces(&in, out);
    read_pawns(&in, out);
    read_castling(&in, out);
    read_game_end(&in, out);
    return in.status;
}
