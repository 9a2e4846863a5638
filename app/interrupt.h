/* Ctrl-C and its kin only raise a flag, so that a job can stop without leaving half a file. A second one kills. */
#pragma once

#include <stdbool.h>

void interrupt_watch(void);
bool interrupted(void);
