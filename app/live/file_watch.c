#include "live/file_watch.h"

#include <stddef.h>

#include "clock.h"

static const double SECONDS_BETWEEN_LOOKS = 0.1;

FileWatch file_watch(const char *path) {
    FileWatch watch = {0};
    if (stat(path, &watch.seen) == 0 && S_ISREG(watch.seen.st_mode)) watch.path = path;
    return watch;
}

static bool same_version(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool file_was_saved(FileWatch *watch) {
    if (!watch->path || clock_seconds() < watch->next_look) return false;
    watch->next_look = clock_seconds() + SECONDS_BETWEEN_LOOKS;
    struct stat now;
    if (stat(watch->path, &now) != 0 || !S_ISREG(now.st_mode)) return false;
    const bool was_changing = watch->changing;
    watch->changing = !same_version(&now, &watch->seen);
    watch->seen = now;
    return was_changing && !watch->changing;
}
