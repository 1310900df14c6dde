/* Applying a section's settings, in Fairy-Stockfish's order. */
#include "notation/variants/outline.h"

#include "base/error.h"
#include "chess/builtin.h"

#include <stdio.h>

static void fill_ranks(outline_region *region, int first, int last)
{
    for (int rank = first < 0 ? 0 : first; rank <= last && rank < OUTLINE_MAX_SIDE; rank++)
        region->ranks[rank] = UINT32_MAX;
}

/* From a rank, counted from each side's own edge, to the far one. */
static void set_promotion_zones(outline *out, int rank)
{
    out->promotion[MNTB_WHITE] = out->promotion[MNTB_BLACK] = (outline_region){0};
    fill_ranks(&out->promotion[MNTB_WHITE], rank, out->ranks - 1);
    fill_ranks(&out->promotion[MNTB_BLACK], 0, out->ranks - 1 - rank);
}

static void set_own_ranks(outline_region regions[2], int first, int last)
{
    regions[MNTB_WHITE] = (outline_region){.from_own_side = true};
    fill_ranks(&regions[MNTB_WHITE], first, last);
    regions[MNTB_BLACK] = regions[MNTB_WHITE];
}

void outline_of_variant(outline *out, const mntb_variant *variant)
{
    static const char *const countings[] = {"none", "makruk", "asean"};
    const mntb_variant *rules = variant ? variant : mntb_builtin_variant(0);
    mntb_castling_rules castling = rules->castling;
    bool castles = castling.style != MNTB_CASTLE_NEVER;
    *out = (outline){.files = rules->board.files,
                     .ranks = rules->board.ranks,
                     .must_promote = !rules->pawns.may_stay_a_pawn,
                     .immobility_illegal = rules->pawns.may_stay_a_pawn,
                     .has_double_step = rules->pawns.double_step_rank != MNTB_NO_DOUBLE_STEP,
                     .en_passant_types = {"p", "p"},
                     .castling = castles,
                     .chess960 = castling.style == MNTB_CASTLE_FROM_ANYWHERE,
                     .king_targets = {castles ? castling.king_targets[0] : 'c' - 'a',
                                      castles ? castling.king_targets[1] : 'g' - 'a'},
                     .rook_files = {0, OUTLINE_MAX_SIDE - 1}};
    snprintf(out->start, sizeof out->start, "%s", rules->start ? rules->start : MNTB_CHESS_START);
    snprintf(out->counting, sizeof out->counting, "%s", countings[rules->count_rule.counting]);
    set_promotion_zones(out, mntb_promotion_rank(&rules->pawns, rules->board));
    int double_step_rank = out->has_double_step ? rules->pawns.double_step_rank : 1;
    set_own_ranks(out->double_step, double_step_rank, double_step_rank);
    set_own_ranks(out->en_passant, 0, OUTLINE_MAX_SIDE);
    if (variant)
        outline_inherit_pieces(out, variant);
}

/* The readers below do nothing once one has failed, or if the section lacks their key. */
typedef struct reader {
    ini_section *section;
    mntb_status status;
    mntb_error *error;
} reader;

static const ini_setting *take(reader *in, const char *key, const char *side)
{
    char whole[sizeof in->section->settings->key];
    snprintf(whole, sizeof whole, "%s%s", key, side);
    const ini_setting *setting = ini_take(in->section, whole);
    return in->status == MNTB_OK ? setting : NULL;
}

static void read_flag(reader *in, const char *key, bool *flag)
{
    const ini_setting *setting = take(in, key, "");
    if (!setting)
        return;
    *flag = !strcmp(setting->value, "true");
    if (!*flag && strcmp(setting->value, "false") != 0)
        in->status = ini_refuse(setting, "true or false", in->error);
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

/* Says whether it has read one. A file may be a letter. */
static bool read_line(reader *in, const char *key, bool is_file, int *line)
{
    const ini_setting *setting = take(in, key, "");
    if (!setting)
        return false;
    const char *text = setting->value;
    int value = is_file && *text > '9' ? take_letter(&text) : take_number(&text);
    if (value >= 0 && !*text)
        *line = value;
    else
        in->status = ini_refuse(
            setting, is_file ? "a file from a to z, or from 1 to 26" : "a rank from 1 to 26",
            in->error);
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

static const char *const sides[] = {"White", "Black"};

static void read_region(reader *in, const char *key, const char *side, outline_region *region)
{
    const ini_setting *setting = take(in, key, side);
    if (!setting)
        return;
    *region = (outline_region){0};
    for (const char *at = setting->value; *at && *at != '-' && in->status == MNTB_OK;
         at += strspn(at, " \t"))
        if (!take_squares(&at, region))
            in->status =
                ini_refuse(setting, "squares such as e4, ranks such as *8, or -", in->error);
}

static void read_text(reader *in, const char *key, const char *side, char *text, size_t capacity)
{
    const ini_setting *setting = take(in, key, side);
    if (setting)
        snprintf(text, capacity, "%.*s", (int)capacity - 1, setting->value);
}

static void read_pawns(reader *in, outline *out)
{
    int rank = 0, first = 1, last = 1;
    if (read_line(in, "promotionRank", false, &rank))
        set_promotion_zones(out, rank);
    bool has_last = read_line(in, "doubleStepRank", false, &last);
    first = last;
    if (read_line(in, "doubleStepRankMin", false, &first) || has_last)
        set_own_ranks(out->double_step, first, last);
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        char *types = out->en_passant_types[colour];
        read_region(in, "promotionRegion", sides[colour], &out->promotion[colour]);
        read_region(in, "doubleStepRegion", sides[colour], &out->double_step[colour]);
        read_region(in, "enPassantRegion", "", &out->en_passant[colour]);
        read_region(in, "enPassantRegion", sides[colour], &out->en_passant[colour]);
        read_text(in, "enPassantTypes", "", types, sizeof *out->en_passant_types);
        read_text(in, "enPassantTypes", sides[colour], types, sizeof *out->en_passant_types);
    }
    read_flag(in, "mandatoryPawnPromotion", &out->must_promote);
    read_flag(in, "doubleStep", &out->has_double_step);
    read_flag(in, "immobilityIllegal", &out->immobility_illegal);
}

static void read_castling(reader *in, outline *out)
{
    read_flag(in, "castling", &out->castling);
    read_flag(in, "chess960", &out->chess960);
    read_line(in, "castlingRank", false, &out->castling_rank);
    read_line(in, "castlingQueensideFile", true, &out->king_targets[0]);
    read_line(in, "castlingKingsideFile", true, &out->king_targets[1]);
    read_line(in, "castlingRookQueensideFile", true, &out->rook_files[0]);
    read_line(in, "castlingRookKingsideFile", true, &out->rook_files[1]);
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        char *rooks = out->castling_rooks[colour];
        read_text(in, "castlingRookPiece", "", rooks, sizeof *out->castling_rooks);
        read_text(in, "castlingRookPieces", "", rooks, sizeof *out->castling_rooks);
        read_text(in, "castlingRookPieces", sides[colour], rooks, sizeof *out->castling_rooks);
    }
}

/* A key that is not known may be a later Fairy-Stockfish's rule, so it is never passed over. */
static mntb_status read_rest(outline *out, const ini_section *section, mntb_error *error)
{
    for (const ini_setting *at = section->settings; at < section->settings + section->count; at++) {
        if (!at->used &&
            (key_is_harmless(at->key) || key_switch(&out->unmodelled, at->key, at->value)))
            continue;
        if (!at->used)
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "line %lu: the setting '%s' is not known",
                             at->line, at->key);
        if (at->cut)
            return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                             "line %lu is longer than the limit of %d characters", at->line,
                             INI_LINE_SIZE - 2);
    }
    return MNTB_OK;
}

mntb_status outline_apply(outline *out, ini_section *section, mntb_error *error)
{
    if (section->bad_line)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "line %lu is not a setting, such as maxRank = 10",
                         section->bad_line);
    reader in = {section, outline_apply_pieces(out, section, error), error};
    int line = 0;
    if (read_line(&in, "maxFile", true, &line))
        out->files = line + 1;
    if (read_line(&in, "maxRank", false, &line))
        out->ranks = line + 1;
    read_text(&in, "startFen", "", out->start, sizeof out->start);
    read_text(&in, "countingRule", "", out->counting, sizeof out->counting);
    read_pawns(&in, out);
    read_castling(&in, out);
    return in.status == MNTB_OK ? read_rest(out, section, error) : in.status;
}
