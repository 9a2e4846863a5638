#include "live/session.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_CHILDREN = 32, PAUSE_MICROSECONDS = 20000, IDLE_MICROSECONDS = 300000, PATIENCE_SECONDS = 60 };

static pid_t children[MAX_CHILDREN];
static int child_count;

pid_t launch(const char *format, ...) {
    FORMAT_TEXT();
    cr_assert(child_count < MAX_CHILDREN);
    const pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (freopen("/dev/null", "r", stdin)) execlp("bash", "bash", "-c", text, NULL);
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
        if (!child) continue;
        kill(child, SIGTERM);
        for (const time_t asked = time(NULL); waitpid(child, NULL, WNOHANG) == 0;)
            if (!patient(asked)) kill(child, SIGKILL);
    }
    leave_scratch();
}

static long ticks_used(pid_t process) {
    return strtol(must("awk '{print $14 + $15}' /proc/%d/stat", process), NULL, 10);
}

bool is_idle(pid_t process) {
    const long before = ticks_used(process);
    usleep(IDLE_MICROSECONDS);
    return ticks_used(process) == before;
}

bool patient(time_t since) {
    usleep(PAUSE_MICROSECONDS);
    return time(NULL) - since < PATIENCE_SECONDS;
}
