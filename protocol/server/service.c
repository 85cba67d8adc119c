#include "protocol/server/service.h"

#include "protocol/base/text.h"

bool service_set_option(const Service *service, const char *name, const char *value, Error *error) {
    Names names = NAMES_OF(service->options, service->option_count);
    int index = names_choose(names, name, "option", error);
    if (index < 0)
        return false;
    const Option *option = &service->options[index];
    int before = option->value ? *option->value : 0;
    if (!option_set(option, value, error))
        return false;
    if (option->apply || !option->value || *option->value != before)
        service->option_changed(option);
    return true;
}
