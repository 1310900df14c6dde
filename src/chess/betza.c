/* A piece is a row of terms, such as "F" and "fW". A term is small letters that modify, a capital
 * for the atom, and perhaps a range. */
#include "chess/betza.h"

#include "base/error.h"

#include <string.h>

enum {
    SPAN = 2 * MNTB_LONGEST_STEP + 1,
    MOVING = 1,
    CAPTURING = 2
};

/* Up to two leaps, each as its longer and its shorter side. */
static const struct atom {
    char letter;
    bool rides;
    uint8_t leaps[2][2];
} atoms[] = {
    {'W', false, {{1, 0}}}, {'F', false, {{1, 1}}},         {'D', false, {{2, 0}}},
    {'N', false, {{2, 1}}}, {'A', false, {{2, 2}}},         {'H', false, {{3, 0}}},
    {'C', false, {{3, 1}}}, {'L', false, {{3, 1}}},         {'Z', false, {{3, 2}}},
    {'J', false, {{3, 2}}}, {'G', false, {{3, 3}}},         {'R', true, {{1, 0}}},
    {'B', true, {{1, 1}}},  {'K', false, {{1, 0}, {1, 1}}}, {'Q', true, {{1, 0}, {1, 1}}},
};

/* The eight images of a leap, named as points of the compass. Straight and diagonal leaps have
 * each of their four images twice. */
enum {
    NNE = 1,
    ENE = 2,
    ESE = 4,
    SSE = 8,
    SSW = 16,
    WSW = 32,
    WNW = 64,
    NNW = 128,
    ALL_DIRECTIONS = 255
};

static const struct {
    char letters[3];
    uint8_t images;
} directions[] = {
    {"ff", NNW | NNE},
    {"bb", SSW | SSE},
    {"ll", WSW | WNW},
    {"rr", ESE | ENE},
    {"vv", NNW | NNE | SSW | SSE},
    {"ss", WSW | WNW | ESE | ENE},
    {"rf", NNE},
    {"lf", NNW},
    {"rb", SSE},
    {"lb", SSW},
    {"rv", NNE | SSE},
    {"lv", NNW | SSW},
    {"fr", ENE},
    {"fl", WNW},
    {"br", ESE},
    {"bl", WSW},
    {"fs", WNW | ENE},
    {"bs", WSW | ESE},
    {"fh", WNW | NNW | NNE | ENE},
    {"bh", WSW | SSW | SSE | ESE},
    {"lh", NNW | WNW | WSW | SSW},
    {"rh", NNE | ENE | ESE | SSE},
    {"hr", NNE | ESE | SSW | WNW},
    {"hl", NNW | WSW | SSE | ENE},
};

static const struct {
    const char *letters, *name;
} unmodelled[] = {
    {"p", "hoppers"},
    {"g", "grasshoppers"},
    {"n", "lame leapers"},
    {"j", "pieces that must jump over another"},
    {"i", "first-move rights"},
    {"e", "en-passant captures by pieces"},
    {"o", "cylinder pieces"},
    {"z", "crooked riders"},
    {"q", "circular riders"},
    {"ayt", "moves of several legs"},
    {"d", "captures of a side's own pieces"},
    {"k", "moves that only give check"},
    {"x", "relayed moves"},
    {"u", "moves that unload a piece"},
    {"O", "castling moves"},
    {"U", "universal leapers"},
    {"@", "drops"},
};

typedef struct reader {
    const char *text, *next;
    /* For moves and for captures, by ranks and files. As in Fairy-Stockfish, a later ride replaces
     * an earlier one in its direction, so RW2 goes two squares. */
    int16_t ranges[2][SPAN][SPAN];
    mntb_error *error;
} reader;

const char *mntb_unmodelled_move(const char *text)
{
    for (; *text; text++)
        for (size_t i = 0; i < sizeof unmodelled / sizeof *unmodelled; i++)
            if (strchr(unmodelled[i].letters, *text))
                return unmodelled[i].name;
    return MNTB_DIVERGENT_PIECES;
}

static mntb_status refuse_letter(const reader *in)
{
    if (!*in->next)
        return MNTB_FAIL(in->error, MNTB_BAD_SYNTAX,
                         "'%.64s' must end in a capital for a move, as in BN or FfW", in->text);
    for (size_t i = 0; i < sizeof unmodelled / sizeof *unmodelled; i++)
        if (strchr(unmodelled[i].letters, *in->next))
            return MNTB_FAIL(in->error, MNTB_UNSUPPORTED_MATERIAL,
                             "'%.64s': mntb models leapers and riders, and not %s (%c)", in->text,
                             unmodelled[i].name, *in->next);
    return MNTB_FAIL(in->error, MNTB_BAD_SYNTAX,
                     "'%.64s' is not in Betza's notation from '%.16s' on; the moves are W F D N A "
                     "H C Z G K R B Q",
                     in->text, in->next);
}

static unsigned images_of(char first, char second)
{
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++)
        if (directions[i].letters[0] == first && directions[i].letters[1] == second)
            return directions[i].images;
    return 0;
}

/* A letter pairs with its double, or with one for the other axis; h is for both. */
static bool pairs_with(char first, char second)
{
    bool vertical = strchr("fbvh", first), horizontal = strchr("lrsh", first);
    return second && (first == second || (vertical && strchr("lrsh", second)) ||
                      (horizontal && strchr("fbvh", second)));
}

/* For the modifiers from `at` to `end`. A straight atom takes the two letters of a pair apart.
 * 0 if one of them picks nothing. */
static unsigned chosen_images(const char *at, const char *end, bool straight)
{
    unsigned chosen = 0;
    while (at < end) {
        char first = *at++;
        if (first == 'm' || first == 'c')
            continue;
        char second = (char)(pairs_with(first, *at) ? *at++ : first);
        unsigned images = straight ? images_of(first, first) | images_of(second, second)
                                   : images_of(first, second);
        if (!images)
            return 0;
        chosen |= images;
    }
    return chosen ? chosen : ALL_DIRECTIONS;
}

static void add_leap(reader *in, const uint8_t leap[2], unsigned images, unsigned modes, int range)
{
    for (unsigned image = NNE; image <= NNW; image <<= 1) {
        bool steep = image & (NNW | NNE | SSW | SSE);
        int files = image & (NNE | ENE | ESE | SSE) ? leap[steep] : -leap[steep];
        int ranks = image & (WNW | NNW | NNE | ENE) ? leap[!steep] : -leap[!steep];
        for (int mode = 0; mode < 2; mode++) {
            int16_t *known =
                &in->ranges[mode][ranks + MNTB_LONGEST_STEP][files + MNTB_LONGEST_STEP];
            if (images & image && modes >> mode & 1 && (range || !*known))
                *known = (int16_t)(range ? range : MNTB_LEAP);
        }
    }
}

/* The length of a ride, or 0 for a leap. A doubled atom rides, and so does one with a number. */
static int read_range(reader *in, const struct atom *atom)
{
    if (*in->next == atom->letter) {
        in->next++;
        return MNTB_RIDE;
    }
    if (*in->next < '0' || *in->next > '9')
        return atom->rides ? MNTB_RIDE : 0;
    int range = 0;
    for (; *in->next >= '0' && *in->next <= '9'; in->next++)
        range = range < MNTB_RIDE ? 10 * range + *in->next - '0' : range;
    return range && range < MNTB_RIDE ? range : MNTB_RIDE;
}

static const struct atom *atom_called(char letter)
{
    for (size_t i = 0; i < sizeof atoms / sizeof *atoms; i++)
        if (atoms[i].letter == letter)
            return &atoms[i];
    return NULL;
}

static mntb_status read_term(reader *in)
{
    const char *modifiers = in->next;
    size_t length = strspn(modifiers, "fblrvshmc");
    in->next += length;
    const struct atom *atom = atom_called(*in->next);
    if (!atom)
        return refuse_letter(in);
    in->next++;
    bool straight = !atom->leaps[0][1] && !atom->leaps[1][0];
    unsigned images = chosen_images(modifiers, modifiers + length, straight);
    if (!images)
        return MNTB_FAIL(in->error, MNTB_BAD_SYNTAX, "'%.64s': '%.*s' is no direction of %c",
                         in->text, length < 16 ? (int)length : 16, modifiers, atom->letter);
    unsigned modes = (memchr(modifiers, 'm', length) ? MOVING : 0) |
                     (memchr(modifiers, 'c', length) ? CAPTURING : 0);
    int range = read_range(in, atom);
    for (int i = 0; i < 2 && atom->leaps[i][0]; i++)
        add_leap(in, atom->leaps[i], images, modes ? modes : MOVING | CAPTURING, range);
    return MNTB_OK;
}

mntb_status mntb_read_betza(const char *text, mntb_step steps[MNTB_MAX_STEPS],
                            mntb_movement *movement, mntb_error *error)
{
    reader in = {.text = text, .next = text, .error = error};
    do {
        mntb_status status = read_term(&in);
        if (status != MNTB_OK)
            return status;
    } while (*in.next);
    if (memcmp(in.ranges[0], in.ranges[1], sizeof in.ranges[0]) != 0)
        return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                         "'%.64s': mntb models pieces that capture as they move, and not "
                         "move-only (m) or capture-only (c) steps",
                         text);
    *movement = (mntb_movement){0, steps};
    for (int row = 0; row < SPAN; row++)
        for (int column = 0; column < SPAN; column++)
            if (in.ranges[0][row][column])
                steps[movement->count++] =
                    (mntb_step){(int8_t)(column - MNTB_LONGEST_STEP),
                                (int8_t)(row - MNTB_LONGEST_STEP), in.ranges[0][row][column]};
    return MNTB_OK;
}
