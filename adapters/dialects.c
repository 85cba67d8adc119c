#include "adapters/arena/entrants.h"
#include "adapters/game/protos.h"

SubmissionForm submission_form(const char *game) {
    const Proto *proto = proto_of_submissions(game);
    return proto ? (SubmissionForm){proto->name, proto->extensions} : (SubmissionForm){0};
}
