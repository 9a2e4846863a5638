#include "export/progress.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "clock.h"

static const double REDRAW_SECONDS = 0.1;
static const char FULL[] = "==============================";
static const char ERASE[] = "\r\x1b[K";

Progress progress_open(void) {
    static char buffer[BUFSIZ];
    const bool visible = isatty(STDERR_FILENO);
    if (visible) setvbuf(stderr, buffer, _IOLBF, sizeof buffer);
    return (Progress){visible};
}

static void draw(Progress *progress, double share, double now) {
    const int bar = (int)strlen(FULL);
    char line[128], left[48] = "";
    if (share > 0 && share < 1) {
        const long long seconds = (long long)ceil((now - progress->began) * (1 - share) / share);
        snprintf(left, sizeof left, "%lld:%02lld left", seconds / 60, seconds % 60);
    }
    snprintf(line, sizeof line, "%-10s %3d%% %12s [%-*.*s]", progress->task, (int)(100 * share), left, bar,
             (int)(share * bar), FULL);
    struct winsize terminal = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
    flockfile(stderr);
    fprintf(stderr, "%.*s", terminal.ws_col > 0 ? terminal.ws_col - 1 : (int)sizeof line, line);
    fflush(stderr);
    fputs(ERASE, stderr); /* waits in the buffer, and goes out ahead of whatever is written next */
    funlockfile(stderr);
    progress->drawn = now;
}

void progress_begin(Progress *progress, const char *task) {
    progress->task = task;
    progress->began = clock_seconds();
    progress->drawn = -INFINITY;
}

void progress_show(Progress *progress, double share) {
    const double now = clock_seconds();
    if (progress->visible && now - progress->drawn >= REDRAW_SECONDS) draw(progress, share, now);
}

void progress_close(const Progress *progress) {
    if (progress->visible) fflush(stderr);
}
