/* The bytes that a terminal sends, as keys and mouse reports. */
#pragma once

#include <stddef.h>

typedef struct {
    enum { NO_INPUT, KEY, PRESS, DRAG, RELEASE } kind;
    int key;         /* as in keys.h; the wheel comes as Up and Down */
    int column, row; /* from 0 */
} TtyInput;

/* Reads one thing from the start of `bytes`, which ends in a zero. Returns its length, or 0 if it is incomplete. */
size_t tty_input_parse(const char *bytes, size_t length, TtyInput *input);
