/* A file that appears under its name only once it is complete. Until then, any earlier one stays as it was. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "report.h"

typedef struct {
    FILE *stream;
    const char *name;
    char path[PATH_MAX], draft[PATH_MAX + 32]; /* no draft for a device or a pipe, which is written directly */
    bool nameless;                             /* the draft has no name yet, so not even a kill leaves litter */
} OutputFile;

Exit output_open(OutputFile *file, const char *name);
/* Puts the file in place if `result` is DONE, and otherwise discards it. Returns how it all went. */
Exit output_close(OutputFile *file, Exit result);
/* Makes the folder, and any above it, unless they are there, and checks that files can go in it. */
Exit make_folder(const char *path);
