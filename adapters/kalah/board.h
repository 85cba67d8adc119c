// A Kalah board as the hosts send it: a list of numbers, in an order of their own.
#pragma once

#include "protocol/base/base.h"

enum { KALAH_MOST_HOLES = 16, KALAH_MOST_NUMBERS = 2 * KALAH_MOST_HOLES + 3 };
enum { KALAH_SOUTH, KALAH_NORTH };

typedef struct {
    int holes;
    int rows[2][KALAH_MOST_HOLES], stores[2];
} KalahBoard;

// KGP's `<n,south store,north store,south holes...,north holes...>`.
bool kalah_board_from_kgp(const char *text, KalahBoard *board, Error *error);

// ManKalah's `north holes...,north store,south holes...,south store`.
bool kalah_board_from_mankalah(const char *text, KalahBoard *board, Error *error);

// For the caller to free.
char *kalah_board_fen(const KalahBoard *board, int side, bool pie);

// The position as KGP shows it, with the mover as South; for the caller to free.
char *kalah_fen_to_kgp(const char *fen);

// From 1; or 0 if the row is empty. For a host that plays on where our rules have ended the game.
int kalah_board_any_hole(const KalahBoard *board, int side);
