/* The list of predictors, which is part of the format. */
#include "table/codec/general/predictor.h"

/* An earlier position: so many files and ranks back for the man who varies fastest from row to row,
 * for the next man, and for the man who varies along a row. */
static const int8_t OFFSETS[][3][2] = {
    {{0, 0}, {0, 0}, {0, 0}},  {{1, 0}, {0, 0}, {0, 0}},  {{0, 1}, {0, 0}, {0, 0}},
    {{0, 0}, {1, 0}, {0, 0}},  {{0, 0}, {0, 1}, {0, 0}},  {{1, 1}, {0, 0}, {0, 0}},
    {{-1, 1}, {0, 0}, {0, 0}}, {{2, 0}, {0, 0}, {0, 0}},  {{0, 2}, {0, 0}, {0, 0}},
    {{0, 0}, {2, 0}, {0, 0}},  {{1, 0}, {1, 0}, {0, 0}},  {{-1, 0}, {1, 0}, {0, 0}},
    {{0, -1}, {1, 0}, {0, 0}}, {{3, 0}, {0, 0}, {0, 0}},  {{4, 0}, {0, 0}, {0, 0}},
    {{0, 0}, {1, 1}, {0, 0}},  {{0, 0}, {-1, 1}, {0, 0}}, {{-2, 1}, {0, 0}, {0, 0}},
    {{0, 0}, {3, 0}, {0, 0}},  {{0, 0}, {4, 0}, {0, 0}},  {{0, 0}, {0, 2}, {0, 0}},
    {{0, 1}, {0, 1}, {0, 0}},  {{1, 0}, {0, 0}, {1, 0}},  {{0, 1}, {0, 0}, {0, 1}},
    {{1, 0}, {1, 0}, {1, 0}},  {{0, 1}, {0, 1}, {0, 1}}};

typedef struct recipe {
    mntb_formula formula;
    uint8_t offsets[3]; /* where there are two, c lies back by both together */
} recipe;

// clang-format off
static const recipe RECIPES[MNTB_PREDICTORS] = {
    {MNTB_ZERO, {0}},              {MNTB_COPY, {1}},              {MNTB_COPY, {2}},
    {MNTB_COPY, {3}},              {MNTB_COPY, {4}},              {MNTB_COPY, {5}},
    {MNTB_COPY, {6}},              {MNTB_COPY, {7}},              {MNTB_COPY, {8}},
    {MNTB_COPY, {9}},              {MNTB_COPY, {10}},             {MNTB_COPY, {11}},
    {MNTB_COPY, {12}},             {MNTB_COPY, {13}},             {MNTB_COPY, {14}},
    {MNTB_COPY, {15}},             {MNTB_COPY, {16}},             {MNTB_GRADIENT, {1, 2}},
    {MNTB_GRADIENT, {1, 3}},       {MNTB_GRADIENT, {2, 3}},       {MNTB_GRADIENT, {1, 4}},
    {MNTB_GRADIENT, {2, 4}},       {MNTB_GRADIENT, {3, 4}},       {MNTB_GRADIENT, {5, 1}},
    {MNTB_GRADIENT, {7, 1}},       {MNTB_GRADIENT, {6, 1}},       {MNTB_GRADIENT, {5, 3}},
    {MNTB_GRADIENT, {6, 3}},       {MNTB_MEDIAN, {1, 2, 3}},      {MNTB_MEDIAN, {1, 2, 4}},
    {MNTB_MEDIAN, {1, 3, 4}},      {MNTB_MEDIAN, {2, 3, 4}},      {MNTB_MEDIAN, {1, 2, 6}},
    {MNTB_MEDIAN, {1, 3, 7}},      {MNTB_MEDIAN, {2, 3, 8}},      {MNTB_MEDIAN, {1, 3, 9}},
    {MNTB_MEDIAN, {3, 4, 16}},
    /* The rest came of a greedy search on the endings of four men, and the most useful is first. */
    {MNTB_MEDIAN, {3, 2, 1}},      {MNTB_SELECT, {16, 2}},        {MNTB_SELECT, {9, 1}},
    {MNTB_SELECT, {4, 7}},         {MNTB_SELECT, {3, 6}},         {MNTB_SELECT, {2, 15}},
    {MNTB_SELECT, {1, 24}},        {MNTB_SELECT, {20, 5}},        {MNTB_GRADIENT, {2, 1}},
    {MNTB_SELECT, {6, 25}},        {MNTB_SELECT, {15, 1}},        {MNTB_GRADIENT, {4, 3}},
    {MNTB_GRADIENT, {9, 2}},       {MNTB_GRADIENT, {16, 1}},      {MNTB_SELECT, {18, 8}},
    {MNTB_COPY, {19}},             {MNTB_GRADIENT, {3, 1}},       {MNTB_GRADIENT, {24, 2}},
    {MNTB_SELECT, {20, 14}},       {MNTB_SELECT, {7, 25}},        {MNTB_SELECT, {21, 11}},
    {MNTB_SELECT, {4, 2}},         {MNTB_MEDIAN, {16, 2, 1}},     {MNTB_GRADIENT, {3, 2}},
    {MNTB_SELECT, {8, 9}},         {MNTB_GRADIENT, {23, 2}},      {MNTB_MEDIAN, {15, 9, 1}},
    {MNTB_COPY, {17}},             {MNTB_GRADIENT, {22, 1}},      {MNTB_GRADIENT, {4, 1}},
    {MNTB_MEDIAN, {20, 9, 2}},
};
// clang-format on

static int64_t codes_back(mntb_board board, int offset)
{
    int64_t squares[3], area = mntb_area(board);
    for (int man = 0; man < 3; man++)
        squares[man] = OFFSETS[offset][man][0] + OFFSETS[offset][man][1] * board.files;
    int64_t rows = squares[0] + squares[1] * area;
    return rows > 0 ? rows * area + squares[2] : 0;
}

static mntb_predictor predictor_of(mntb_board board, recipe wanted)
{
    mntb_predictor predictor = {.formula = wanted.formula};
    for (int i = 0; i < 3 && wanted.offsets[i]; i++) {
        int64_t back = codes_back(board, wanted.offsets[i]);
        if (!back || back >= 2 * (int64_t)MNTB_MAX_BLOCK_VALUES)
            return (mntb_predictor){.reach = UINT32_MAX};
        predictor.back[i] = (uint32_t)back;
    }
    if (!wanted.offsets[2])
        predictor.back[2] = predictor.back[0] + predictor.back[1];
    for (int i = 0; i < 3; i++)
        predictor.reach = predictor.back[i] > predictor.reach ? predictor.back[i] : predictor.reach;
    return predictor;
}

void mntb_list_predictors(mntb_board board, mntb_predictor predictors[MNTB_PREDICTORS])
{
    for (int i = 0; i < MNTB_PREDICTORS; i++)
        predictors[i] = predictor_of(board, RECIPES[i]);
}
