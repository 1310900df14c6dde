#include "plain/general.h"

#include "base/error.h"
#include "plain/counts.h"

/* The positions of one list of men. */
typedef struct table {
    plain_position men; /* the squares mean nothing */
    uint32_t passers;   /* 1, or more if a man's right to be taken en passant is numbered too */
    int32_t *values;
    struct table *next;
} table;

struct plain_ending {
    table *first, *asked;
    mntb_count_rule rule;
};

/* A move into a position, in a list that ends at number 0. */
typedef struct arrival {
    uint32_t from, next;
} arrival;

typedef struct node {
    uint32_t next; /* in its stage. Position 0 is illegal, and ends the list */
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
    plain_position before;     /* the current one */
    int32_t value, next_value; /* the one being passed back, and the least above it */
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

static void note_value(search *self, int32_t value)
{
    if (value > self->value && value < self->next_value)
        self->next_value = value;
}

static void set_value(search *self, uint32_t number, int32_t value)
{
    self->table->values[number] = value;
    note_value(self, value);
}

static bool is_dtz(const plain_ending *ending)
{
    return ending->rule.moves || ending->rule.counting != MNTB_COUNT_NONE;
}

/* One of a position's moves turns out to lead to the decisive value `after`. */
static void learn(search *self, uint32_t number, int32_t after)
{
    node *known = &self->nodes[number];
    int32_t value = self->table->values[number];
    if (after % 2 == 0) {
        int32_t win = is_dtz(self->ending) ? 2 * (after / 2 + 1) + 1 : after + 1;
        if (value == MNTB_SLICE_DRAW || win < value)
            set_value(self, number, win);
        return;
    }
    if (after + 1 > known->slowest_loss)
        known->slowest_loss = after + 1;
    if (++known->losing_moves == known->moves)
        set_value(self, number, known->slowest_loss);
}

static int32_t horizon_of(const plain_position *position, mntb_count_rule rule)
{
    int32_t horizon = rule.moves ? 2 * rule.moves : 10000;
    plain_count count = plain_first_count(position, rule.counting);
    int32_t counted = count.limit + 1 - count.count;
    return count.limit && counted < horizon ? counted : horizon;
}

/* What the decisive value after a capture or a pawn's move is worth once the move has zeroed. */
static int32_t carry_over(const search *self, const plain_position *after, int32_t value)
{
    mntb_count_rule rule = self->ending->rule;
    bool running = plain_first_count(&self->before, rule.counting).limit;
    if (!(rule.moves && !running) &&
        !plain_starts_count(&self->before, running, after, rule.counting))
        return value;
    bool cursed = value / 2 > horizon_of(after, rule);
    return (cursed ? 2 * horizon_of(&self->before, rule) : 0) + value % 2;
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
    table *next = self->table;
    self->nodes[self->current].moves++;
    if (self->status)
        return;
    if (!same_men(after, &next->men)) {
        if ((self->status = table_for(self->ending, after, &next)))
            return;
    } else if (plain_advance(after) == plain_advance(&self->before)) {
        self->status = add_arrival(self, number_of(next, after));
        return;
    }
    int32_t value = next->values[number_of(next, after)];
    if (value != MNTB_SLICE_DRAW)
        learn(self, self->current, carry_over(self, after, value));
}

static void list_moves(search *self, uint32_t number)
{
    node *known = &self->nodes[number];
    self->current = number;
    self->before = position_of(self->table, number);
    known->moves = 1; /* one too many, so that nothing is lost before all its moves are counted */
    plain_visit_moves(&self->before, note_move, self);
    known->moves--;
    if (known->losing_moves == known->moves &&
        (known->moves > 0 || plain_in_check(&self->before, self->before.side_to_move)))
        set_value(self, number, known->slowest_loss);
}

/* Solves the positions in a list. A value is final once all lesser ones have been passed back. */
static void solve_stage(search *self, uint32_t first)
{
    self->value = -1;
    self->next_value = INT32_MAX;
    for (uint32_t number = first; number && !self->status; number = self->nodes[number].next)
        list_moves(self, number);
    while (self->next_value < INT32_MAX && !self->status) {
        self->value = self->next_value;
        self->next_value = INT32_MAX;
        for (uint32_t number = first; number; number = self->nodes[number].next) {
            note_value(self, self->table->values[number]);
            if (self->table->values[number] == self->value)
                for (uint32_t i = self->nodes[number].arrivals; i; i = self->arrivals[i].next)
                    learn(self, self->arrivals[i].from, self->value);
        }
    }
}

/* A stage is the legal positions whose pawns have advanced equally far. The furthest is solved
 * first, so the value after a pawn's move is known, as is that after a capture. */
static mntb_status solve(plain_ending *ending, table *target)
{
    uint64_t size = 2 * (uint64_t)target->passers;
    for (int man = 0; man < target->men.count; man++)
        if ((size *= (uint64_t)target->men.board.files * target->men.board.ranks) > UINT32_MAX)
            return MNTB_OVER_LIMIT;
    search self = {ending, target, .nodes = calloc(size, sizeof(node)), .arrival_count = 1};
    int stage_count = 1 + plain_pawns(&target->men) * target->men.board.ranks;
    uint32_t *stages = calloc((size_t)stage_count, sizeof *stages);
    target->values = calloc(size, sizeof *target->values);
    self.status = self.nodes && stages && target->values ? MNTB_OK : MNTB_OUT_OF_MEMORY;
    for (uint32_t number = 0; number < size && !self.status; number++) {
        plain_position position = position_of(target, number);
        bool legal = plain_is_legal(&position);
        target->values[number] = legal ? MNTB_SLICE_DRAW : MNTB_SLICE_ILLEGAL;
        if (legal) {
            self.nodes[number].next = stages[plain_advance(&position)];
            stages[plain_advance(&position)] = number;
        }
    }
    while (stage_count-- > 0 && !self.status)
        solve_stage(&self, stages[stage_count]);
    free(stages);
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
    if (*solved)
        (*solved)->rule = ending->rule;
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
        free(spent->values);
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
    return solved->asked->values[number_of(solved->asked, &position)];
}
