/* Runs the program as a user would: from a shell, in an empty folder of the test's own. */
#pragma once

#include <criterion/criterion.h>
#include <stdio.h>

/* As a suite's .init and .fini. In between, `molten` is on the PATH, $SOURCE is the checkout, and there is no display.
 */
void enter_scratch(void);
void leave_scratch(void);

typedef struct {
    int status;
    char out[1 << 16], err[1 << 12]; /* the start of each */
} Run;

/* The result lasts until the next call. */
__attribute__((format(printf, 1, 2))) const Run *shell(const char *format, ...);
/* Fails the test unless the command succeeds, and returns its output. */
#define must(...) succeeded(shell(__VA_ARGS__))
const char *succeeded(const Run *run);
/* Fails the test unless the run ended with this status, and said one line that holds `cause`. */
void expect_complaint(const Run *run, int status, const char *cause);

/* Opens a file under tests/data. */
FILE *open_data(const char *name);
void write_text(const char *path, const char *text);
int count_lines(const char *text);
