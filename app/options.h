/* The command line. */
#pragma once

#include "report.h"

typedef enum { WINDOW, TERM, RENDER, TRACE, BENCH, SHOW, LIST, HELP, VERSION } Job;

/* A number that was not given is 0, and a text NULL. */
typedef struct {
    Job job;
    const char *scene, *output, *seed, *fields, *audio, *record;
    const char **sets; /* each SECTION.KEY=VALUE */
    int set_count;
    molten_backend backend;
    molten_simd simd;
    int threads, width, height, monitor;
    double fps, start, speed, every;
    bool loop, events, fullscreen, root, wallpaper;
    unsigned long window_id; /* another program's X11 window */
    char fresh_seed[16];     /* for a live view whose scene has none */
    double duration;         /* negative if not given */
} Options;

Exit options_parse(int argc, char **argv, Options *options);
void options_free(Options *options);
void options_print_help(void);
const char *backend_name(molten_backend backend);
