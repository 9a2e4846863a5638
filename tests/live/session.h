/* Programs that run beside a test, and waiting for what they do. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>
#include <time.h>

#include "support/shell.h"

/* Starts a shell command, which should `exec` its program. It ends with the test at the latest. */
__attribute__((format(printf, 1, 2))) pid_t launch(const char *format, ...);
/* Waits for it to end, and returns its status as a shell would. */
int finish(pid_t child);
/* As a suite's .fini: ends whatever is still running, and leaves the scratch folder. */
void end_session(void);

/* Whether it goes a while without using the processor. */
bool is_idle(pid_t process);

/* Pauses between tries, and says whether another is worth making. */
bool patient(time_t since);
#define eventually(condition) \
    for (const time_t first_try = time(NULL); !(condition);) cr_assert(patient(first_try), "never true: %s", #condition)
#define eventually_shell(...) eventually(shell(__VA_ARGS__)->status == 0)

/* Declares `text`, and fills it from the `...` after the function's `format`. */
#define FORMAT_TEXT()                           \
    char text[4096];                            \
    va_list rest;                               \
    va_start(rest, format);                     \
    vsnprintf(text, sizeof text, format, rest); \
    va_end(rest)
