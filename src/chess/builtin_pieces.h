/* The steps of the built-in variants' pieces, in the order that movement.h asks for. Only builtin.c
 * includes this. An array's name is the piece's. */
#ifndef MNTB_CHESS_BUILTIN_PIECES_H
#define MNTB_CHESS_BUILTIN_PIECES_H

#include "chess/movement.h"

#define L MNTB_LEAP
#define R MNTB_RIDE
static const mntb_step pawn[] = {{-1, 1, L}, {1, 1, L}};
static const mntb_step knight[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {2, -1, L},
                                   {-2, 1, L},  {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step bishop[] = {{-1, -1, R}, {1, -1, R}, {-1, 1, R}, {1, 1, R}};
static const mntb_step rook[] = {{0, -1, R}, {-1, 0, R}, {1, 0, R}, {0, 1, R}};
static const mntb_step queen[] = {{-1, -1, R}, {0, -1, R}, {1, -1, R}, {-1, 0, R},
                                  {1, 0, R},   {-1, 1, R}, {0, 1, R},  {1, 1, R}};
static const mntb_step king[] = {{-1, -1, L}, {0, -1, L}, {1, -1, L}, {-1, 0, L},
                                 {1, 0, L},   {-1, 1, L}, {0, 1, L},  {1, 1, L}};
static const mntb_step archbishop[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, R},
                                       {1, -1, R},  {2, -1, L}, {-2, 1, L},  {-1, 1, R},
                                       {1, 1, R},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step chancellor[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {0, -1, R},
                                       {2, -1, L},  {-1, 0, R}, {1, 0, R},   {-2, 1, L},
                                       {0, 1, R},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step amazon[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, R},
                                   {0, -1, R},  {1, -1, R}, {2, -1, L},  {-1, 0, R},
                                   {1, 0, R},   {-2, 1, L}, {-1, 1, R},  {0, 1, R},
                                   {1, 1, R},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step centaur[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, L},
                                    {0, -1, L},  {1, -1, L}, {2, -1, L},  {-1, 0, L},
                                    {1, 0, L},   {-2, 1, L}, {-1, 1, L},  {0, 1, L},
                                    {1, 1, L},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step nightrider[] = {{-1, -2, R}, {1, -2, R}, {-2, -1, R}, {2, -1, R},
                                       {-2, 1, R},  {2, 1, R},  {-1, 2, R},  {1, 2, R}};
static const mntb_step met[] = {{-1, -1, L}, {1, -1, L}, {-1, 1, L}, {1, 1, L}};
static const mntb_step khon[] = {{-1, -1, L}, {1, -1, L}, {-1, 1, L}, {0, 1, L}, {1, 1, L}};
static const mntb_step aiwok[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {-1, -1, L},
                                  {0, -1, R},  {1, -1, L}, {2, -1, L},  {-1, 0, R},
                                  {1, 0, R},   {-2, 1, L}, {-1, 1, L},  {0, 1, R},
                                  {1, 1, L},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step marquis[] = {{-1, -2, L}, {1, -2, L}, {-2, -1, L}, {0, -1, L},
                                    {2, -1, L},  {-1, 0, L}, {1, 0, L},   {-2, 1, L},
                                    {0, 1, L},   {2, 1, L},  {-1, 2, L},  {1, 2, L}};
static const mntb_step wizard[] = {{-1, -3, L}, {1, -3, L}, {-3, -1, L}, {-1, -1, L},
                                   {1, -1, L},  {3, -1, L}, {-3, 1, L},  {-1, 1, L},
                                   {1, 1, L},   {3, 1, L},  {-1, 3, L},  {1, 3, L}};
static const mntb_step lion[] = {{0, -3, L}, {0, -2, L}, {-1, -1, L}, {1, -1, L},
                                 {-3, 0, L}, {-2, 0, L}, {2, 0, L},   {3, 0, L},
                                 {-1, 1, L}, {1, 1, L},  {0, 2, L},   {0, 3, L}};
static const mntb_step champion[] = {{-2, -2, L}, {0, -2, L}, {2, -2, L}, {0, -1, L},
                                     {-2, 0, L},  {-1, 0, L}, {1, 0, L},  {2, 0, L},
                                     {0, 1, L},   {-2, 2, L}, {0, 2, L},  {2, 2, L}};
static const mntb_step fers_alfil[] = {{-2, -2, L}, {2, -2, L}, {-1, -1, L}, {1, -1, L},
                                       {-1, 1, L},  {1, 1, L},  {-2, 2, L},  {2, 2, L}};
static const mntb_step elephant[] = {{-1, -2, R}, {1, -2, R}, {-2, -1, R}, {-1, -1, R},
                                     {0, -1, R},  {1, -1, R}, {2, -1, R},  {-1, 0, R},
                                     {1, 0, R},   {-2, 1, R}, {-1, 1, R},  {0, 1, R},
                                     {1, 1, R},   {2, 1, R},  {-1, 2, R},  {1, 2, R}};
#undef L
#undef R

#endif
