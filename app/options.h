/* The command line. */
#pragma once

#include "report.h"

typedef enum { WINDOW, RENDER, TRACE, BENCH, SHOW, LIST, HELP, VERSION } Job;

/* A number that was not given is 0, and a text NULL. */
typedef struct {
    Job job;
    const char *scene, *output, *seed, *fields, *audio;
    const char **sets; /* each SECTION.KEY=VALUE */
    int set_count;
    molten_backend backend;
    molten_simd simd;
    int threads, width, height;
    double fps, start, speed, every;
    bool loop;
    double duration; /* negative if not given */
} Options;

Exit options_parse(int argc, char **argv, Options *options);
void options_free(Options *options);
void options_print_help(void);
const char *backend_name(molten_backend backend);
