#include "plain/general.h"

#include "base/error.h"
#include "plain/rules.h"

/* The positions of one list of men. */
typedef struct table {
    plain_position men; /* the squares mean nothing */
    uint32_t passers;   /* 1, or more if a man's right to be taken en passant is numbered too */
    int32_t *plies;
    struct table *next;
} table;

struct plain_ending {
    table *first, *asked;
};

/* A move into a position, in a list that ends at number 0. */
typedef struct arrival {
    uint32_t from, next;
} arrival;

typedef struct node {
    uint32_t arrivals;
    int32_t moves, losing_moves;
    int32_t slowest_loss;
} node;

typedef struct search {
    plain_ending *ending;
    table *table;
    node *nodes;
    arrival *arrivals;
    size_t arrival_count, arrival_capacity;
    uint32_t current;
    int32_t most_plies;
    mntb_status status;
} search;

static uint32_t number_of(const table *self, const plain_position *position)
{
    uint32_t number = self->passers > 1 ? (uint32_t)(position->passer + 1) : 0;
    for (int man = 0; man < position->count; man++) {
        number = number * position->board.ranks + position->men[man].square.rank;
        number = number * position->board.files + position->men[man].square.file;
    }
    return 2 * number + (uint32_t)position->side_to_move;
}

static plain_position position_of(const table *self, uint32_t number)
{
    plain_position position = self->men;
    position.side_to_move = (int)(number % 2);
    number /= 2;
    for (int man = position.count - 1; man >= 0; man--) {
        position.men[man].square.file = (int16_t)(number % position.board.files);
        number /= position.board.files;
        position.men[man].square.rank = (int16_t)(number % position.board.ranks);
        number /= position.board.ranks;
    }
    position.passer = (int)number - 1;
    return position;
}

static bool same_men(const plain_position *a, const plain_position *b)
{
    bool same = a->count == b->count;
    for (int man = 0; same && man < a->count; man++)
        same = a->men[man].colour == b->men[man].colour && a->men[man].kind == b->men[man].kind;
    return same;
}

static void set_plies(search *self, uint32_t number, int32_t plies)
{
    self->table->plies[number] = plies;
    if (plies > self->most_plies)
        self->most_plies = plies;
}

/* One of a position's moves turns out to lead to a mate in `after` plies. */
static void learn(search *self, uint32_t number, int32_t after)
{
    node *known = &self->nodes[number];
    int32_t plies = self->table->plies[number];
    if (after % 2 == 0) {
        if (plies == MNTB_SLICE_DRAW || after + 1 < plies)
            set_plies(self, number, after + 1);
        return;
    }
    if (after + 1 > known->slowest_loss)
        known->slowest_loss = after + 1;
    if (++known->losing_moves == known->moves)
        set_plies(self, number, known->slowest_loss);
}

static mntb_status add_arrival(search *self, uint32_t to)
{
    if (self->arrival_count >= self->arrival_capacity) {
        size_t capacity = 2 * self->arrival_count;
        arrival *grown = capacity <= UINT32_MAX / sizeof *grown
                             ? realloc(self->arrivals, capacity * sizeof *grown)
                             : NULL;
        if (!grown)
            return MNTB_OUT_OF_MEMORY;
        self->arrivals = grown;
        self->arrival_capacity = capacity;
    }
    self->arrivals[self->arrival_count] = (arrival){self->current, self->nodes[to].arrivals};
    self->nodes[to].arrivals = (uint32_t)self->arrival_count++;
    return MNTB_OK;
}

static mntb_status table_for(plain_ending *ending, const plain_position *men, table **found);

static void note_move(void *context, const plain_position *after)
{
    search *self = context;
    table *smaller;
    self->nodes[self->current].moves++;
    if (self->status)
        return;
    if (same_men(after, &self->table->men))
        self->status = add_arrival(self, number_of(self->table, after));
    else if (!(self->status = table_for(self->ending, after, &smaller)) &&
             smaller->plies[number_of(smaller, after)] != MNTB_SLICE_DRAW)
        learn(self, self->current, smaller->plies[number_of(smaller, after)]);
}

static void list_moves(search *self, uint32_t number)
{
    plain_position position = position_of(self->table, number);
    bool legal = plain_is_legal(&position);
    self->table->plies[number] = legal ? MNTB_SLICE_DRAW : MNTB_SLICE_ILLEGAL;
    if (!legal)
        return;
    node *known = &self->nodes[number];
    self->current = number;
    known->moves = 1; /* one too many, so that nothing is lost before all its moves are counted */
    plain_visit_moves(&position, note_move, self);
    known->moves--;
    if (known->losing_moves == known->moves &&
        (known->moves > 0 || plain_in_check(&position, position.side_to_move)))
        set_plies(self, number, known->slowest_loss);
}

/* A distance is final once all shorter ones have been passed back along their moves. */
static void work_back(search *self, uint32_t size)
{
    for (int32_t plies = 0; plies <= self->most_plies; plies++)
        for (uint32_t number = 0; number < size; number++)
            if (self->table->plies[number] == plies)
                for (uint32_t i = self->nodes[number].arrivals; i; i = self->arrivals[i].next)
                    learn(self, self->arrivals[i].from, plies);
}

static mntb_status solve(plain_ending *ending, table *target)
{
    uint64_t size = 2 * (uint64_t)target->passers;
    for (int man = 0; man < target->men.count; man++)
        if ((size *= (uint64_t)target->men.board.files * target->men.board.ranks) > UINT32_MAX)
            return MNTB_OVER_LIMIT;
    search self = {ending, target, .nodes = calloc(size, sizeof(node)), .arrival_count = 1};
    target->plies = calloc(size, sizeof *target->plies);
    self.status = self.nodes && target->plies ? MNTB_OK : MNTB_OUT_OF_MEMORY;
    for (uint32_t number = 0; number < size && !self.status; number++)
        list_moves(&self, number);
    if (!self.status)
        work_back(&self, (uint32_t)size);
    free(self.nodes);
    free(self.arrivals);
    return self.status;
}

static bool both_have_pawns(const plain_position *position)
{
    bool has_pawn[2] = {false, false};
    for (int man = 0; man < position->count; man++)
        has_pawn[position->men[man].colour] |= position->men[man].kind == MNTB_PAWN;
    return has_pawn[MNTB_WHITE] && has_pawn[MNTB_BLACK];
}

/* Solves the table when it is first needed. */
static mntb_status table_for(plain_ending *ending, const plain_position *men, table **found)
{
    for (*found = ending->first; *found; *found = (*found)->next)
        if (same_men(&(*found)->men, men))
            return MNTB_OK;
    if (!(*found = malloc(sizeof **found)))
        return MNTB_OUT_OF_MEMORY;
    **found = (table){*men, both_have_pawns(men) ? men->count + 1 : 1, NULL, ending->first};
    ending->first = *found;
    return solve(ending, *found);
}

mntb_status plain_solve_ending(const mntb_ending *ending, plain_ending **solved, mntb_error *error)
{
    plain_position men = {ending->board, ending->variant, .passer = PLAIN_NOBODY,
                          .count = ending->material.men};
    for (int man = 0; man < men.count; man++) {
        men.men[man].colour = man < ending->material.white_men ? MNTB_WHITE : MNTB_BLACK;
        men.men[man].kind = ending->material.kinds[man];
    }
    *solved = calloc(1, sizeof **solved);
    mntb_status status = *solved ? table_for(*solved, &men, &(*solved)->asked) : MNTB_OUT_OF_MEMORY;
    if (!status)
        return MNTB_OK;
    plain_free_ending(*solved);
    *solved = NULL;
    return status == MNTB_OVER_LIMIT
               ? MNTB_FAIL(error, status, "the plain solver numbers its positions in 32 bits")
               : mntb_no_memory(error, "the plain solver");
}

void plain_free_ending(plain_ending *solved)
{
    while (solved && solved->first) {
        table *spent = solved->first;
        solved->first = spent->next;
        free(spent->plies);
        free(spent);
    }
    free(solved);
}

int32_t plain_ending_plies(const plain_ending *solved, const mntb_square *squares, int side_to_move)
{
    plain_position position = solved->asked->men;
    position.side_to_move = side_to_move;
    for (int man = 0; man < position.count; man++)
        position.men[man].square = squares[man];
    return solved->asked->plies[number_of(solved->asked, &position)];
}
