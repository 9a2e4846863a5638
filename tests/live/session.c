#include "live/session.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_CHILDREN = 32, PAUSE_MICROSECONDS = 20000, MOST_TRIES = 3000 };

static pid_t children[MAX_CHILDREN];
static int child_count;

pid_t launch(const char *format, ...) {
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    cr_assert(child_count < MAX_CHILDREN);
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (freopen("/dev/null", "r", stdin)) execlp("bash", "bash", "-c", command, NULL);
        _exit(1);
    }
    cr_assert(child > 0);
    return children[child_count++] = child;
}

int finish(pid_t child) {
    int status = 0;
    eventually(waitpid(child, &status, WNOHANG) == child);
    for (int i = 0; i < child_count; i++)
        if (children[i] == child) children[i] = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void end_session(void) {
    while (child_count > 0) {
        const pid_t child = children[--child_count];
        if (child && kill(child, SIGTERM) == 0) waitpid(child, NULL, 0);
    }
    leave_scratch();
}

bool patient(int *tries) {
    usleep(PAUSE_MICROSECONDS);
    return ++*tries < MOST_TRIES;
}
