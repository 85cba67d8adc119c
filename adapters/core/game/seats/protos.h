// The values of `proto=`. UGI and UCI are built in, and a game's folder registers any other.
#pragma once

#include <stddef.h>

typedef struct SeatKind SeatKind;
typedef struct SubmissionType SubmissionType;

typedef struct {
    const char *name;
    const SeatKind *kind;

    // Optional: the game whose students hand in this kind of program, and in what submission type.
    const char *game;
    const SubmissionType *submission;
} Proto;

extern const SeatKind UGI_SEAT, UCI_SEAT;
extern Proto SEAT_KINDS[];
extern size_t SEAT_KIND_COUNT;

// PROTO(kind, name, ...), at the end of the kind's file.
#define PROTO(seat_kind, label, ...)                                                               \
    __attribute__((constructor)) static void register_##seat_kind(void) {                          \
        SEAT_KINDS[SEAT_KIND_COUNT++] = (Proto){label, &(seat_kind), __VA_ARGS__};                 \
    }

// What the game's students hand in; NULL if that is any program that speaks UGI.
const Proto *proto_of_submissions(const char *game);
