/* Programs that run beside a test, and waiting for what they do. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "support/shell.h"

/* Starts a shell command, which should `exec` its program. It ends with the test at the latest. */
__attribute__((format(printf, 1, 2))) pid_t launch(const char *format, ...);
/* Waits for it to end, and returns its status as a shell would. */
int finish(pid_t child);
/* As a suite's .fini: ends whatever is still running, and leaves the scratch folder. */
void end_session(void);

/* Pauses between tries, and says whether another is worth making. `*tries` starts at 0. */
bool patient(int *tries);
#define eventually(condition) \
    for (int tries_so_far = 0; !(condition);) cr_assert(patient(&tries_so_far), "never true: %s", #condition)
#define eventually_shell(...) eventually(shell(__VA_ARGS__)->status == 0)
