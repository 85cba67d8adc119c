#include "adapters/web/job.h"

#include <stdlib.h>

static Job *jobs;

static void job_free(void *context) {
    Job *job = context, **link = &jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    if (job->kind->clear)
        job->kind->clear(job);
    timer_free(&job->timer);
    line_free(&job->line);
    free(job);
}

static void on_timer(void *context) {
    Job *job = context;
    (job->http ? job->kind->on_timer : job_free)(job);
}

static void on_hang_up(struct evhttp_connection *connection, void *context) {
    (void)connection;
    Job *job = context;
    // libevent detaches an unanswered request from its lost connection, and leaves it to us.
    if (!evhttp_request_get_connection(job->http))
        evhttp_request_free(job->http);
    job_free(job);
}

void *job_after(const JobKind *kind, const void *job) {
    Job *next = job ? ((const Job *)job)->next : jobs;
    while (next && (next->kind != kind || !next->http))
        next = next->next;
    return next;
}

void *job_start(const JobKind *kind, int64_t limit, const Site *site, const Request *request) {
    Http *http = request->http;
    int64_t count = 0;
    for (const Job *other = NULL; (other = job_after(kind, other));)
        count++;
    if (count >= limit) {
        refuse(http, HTTP_BUSY, "%lld %s, which is the limit", (long long)limit, kind->doing);
        return NULL;
    }
    Job *job = allocate(1, kind->size);
    *job = (Job){kind, http, .next = jobs};
    timer_init(&job->timer, loop_main(), on_timer, job);
    evhttp_connection_set_closecb(evhttp_request_get_connection(http), on_hang_up, job);
    jobs = job;
    Error error;
    if (!kind->start || ((job->engine = site_read_line(site, request->body, &job->line, &error)) &&
                         kind->start(job, site, request->body, &error)))
        return job;
    refuse(job_finish(job), HTTP_BADREQUEST, "%s", error.text);
    return NULL;
}

Http *job_finish(Job *job) {
    Http *http = job->http;
    evhttp_connection_set_closecb(evhttp_request_get_connection(http), NULL, NULL);
    job->http = NULL;
    timer_set(&job->timer, 0);
    return http;
}

void jobs_close(void) {
    while (jobs) {
        if (jobs->http)
            job_finish(jobs); // the request goes with its connection
        job_free(jobs);
    }
}
