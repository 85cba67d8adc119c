#include "adapters/kalah/kgp_person.h"

#include <math.h>
#include <stdlib.h>

void kgp_person_ask(KgpPerson *person, KgpReference state, const KalahBoard *board) {
    char *fen = kalah_board_fen(board, KALAH_SOUTH, false);
    person->state = state;
    person->is_asked = true;
    client_ask(person->client,
               &(FailsafeRequest){fen, .limits = limits_none(), .deadline_ms = INFINITY});
    free(fen);
}

// KGP has no way to resign but to leave.
void kgp_person_move(KgpPerson *person, const char *move) {
    Channel *server = person->client->channel;
    person->is_asked = false;
    if (text_equal(move, "resign")) {
        channel_send(server, "goodbye");
        client_finish(person->client);
        return;
    }
    channel_queue(server, "%smove %s", person->state.text, move);
    channel_send(server, "%syield", person->state.text);
}

void kgp_person_stop(KgpPerson *person, KgpReference state) {
    if (!person->is_asked || !text_equal(state.text, person->state.text))
        return;
    person->is_asked = false;
    mover_cancel(&person->client->mover);
    print_line(stdout, "Your time is up, and the server has moved for you");
}

void kgp_person_hear(KgpPerson *person, Words arguments) {
    const char *name = words_take(&arguments);
    char *value = kgp_string(arguments);
    if (name && text_equal(name, "game:opponent") && *value) {
        snprintf(person->opponent, sizeof person->opponent, "%s", value);
        client_begin_game(person->client, "South", value);
    } else if (name && text_equal(name, "game:result")) {
        Result result = text_equal(value, "won")    ? RESULT_P1_WIN
                        : text_equal(value, "lost") ? RESULT_P2_WIN
                                                    : RESULT_DRAW;
        client_end_game(person->client, result, KALAH_SOUTH, "South", person->opponent);
    }
    free(value);
}
