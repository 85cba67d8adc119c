#include "adapters/commands/grade/hooks.h"

#include "protocol/base/text.h"

static const GradeHooks NONE;
static const GradeHooks *registered = &NONE;

void grade_hooks_register(GradeHooks *hooks) {
    hooks->next = registered;
    registered = hooks;
}

const GradeHooks *grade_hooks(const char *game) {
    const GradeHooks *hooks = registered;
    while (hooks != &NONE && !text_same_name(hooks->game, game))
        hooks = hooks->next;
    return hooks;
}
