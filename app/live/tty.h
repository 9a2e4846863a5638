/* The terminal as a device: taking it over, and giving it back as it was. There is only one. */
#pragma once

#include "report.h"

/* Finds it, and changes nothing yet. */
Exit tty_find(bool input_is_taken);
/* The alternate screen, with raw keys and the mouse. */
void tty_take(void);
void tty_give_back(void);
/* Stops the program if Ctrl-Z was pressed. Returns true if the screen must be painted afresh, as after that or a
 * resize. */
bool tty_was_disturbed(void);

void tty_size(int *columns, int *rows);
/* Never waits. Returns the bytes read, or -1 if the terminal has gone. */
long tty_read(char *bytes, size_t room);
Exit tty_write(const char *bytes, size_t length);
