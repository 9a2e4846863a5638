/* Messages to the user, and the program's exit statuses. */
#pragma once

#include <molten/molten.h>

typedef enum { DONE, FAILED, MISUSED } Exit;

/* Prints one line on standard error, with any control characters made harmless. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);
/* From now on `listener` hears each line first, and returns whether it is still to be printed. NULL ends that. */
void report_listen(bool (*listener)(void *user, const char *line), void *user);
/* Says why, and is that exit status. */
#define failed(...) (say(__VA_ARGS__), (Exit)FAILED)
#define misused(...) (say(__VA_ARGS__), (Exit)MISUSED)

/* The exit status for what the library returned, with its message said if there is one. */
Exit outcome(molten_status status, const molten_error *error);
/* Fails if anything written to standard output did not get there. */
Exit flush_output(void);
