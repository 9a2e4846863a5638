/* Ctrl-C and its kin only raise a flag, so that a job can stop without leaving half a file. Another one kills, if it
 * comes a second or more later. */
#pragma once

#include <stdbool.h>

void interrupt_watch(void);
bool interrupted(void);
/* `tidy` runs inside a signal handler, just before that second interrupt or a Ctrl-\ kills the program. */
void interrupt_before_dying(void (*tidy)(void));
