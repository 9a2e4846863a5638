/* Notices when a file is saved, whether in place or by renaming another over it. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

typedef struct {
    const char *path; /* NULL if that was not a regular file */
    struct stat seen;
    bool changing;
    double next_look;
} FileWatch;

FileWatch file_watch(const char *path);
/* True once for each save, when the file has come to rest. */
bool file_was_saved(FileWatch *watch);
