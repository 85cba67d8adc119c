#include "adapters/web/routes.h"

#include "protocol/base/text.h"

bool serve_without_room(const Site *site, const Request *request) {
    static const struct {
        const char *path;
        bool needs_body;
        void (*serve)(const Site *site, const Request *request);
    } ROUTES[] = {{"/api/records", false, serve_records}, {"/api/import", true, serve_import},
                  {"/api/export", true, serve_export},    {"/api/run", true, serve_run},
                  {"/api/trace", true, serve_trace},      {"/api/analyse", true, serve_analysis}};
    int index = names_find(NAMES(ROUTES), request->path);
    if (index < 0 || (ROUTES[index].needs_body && !request->body))
        return false;
    ROUTES[index].serve(site, request);
    return true;
}
