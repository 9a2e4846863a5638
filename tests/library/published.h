/* Compares the solver with published flows. tests/data/flow has the tables, and docs/models.md their sources. */
#pragma once

#include "support/scenes.h"

/* The worst gap from the table along both mid-lines of a lid-driven cavity, at Re 100 or 1000. */
double cavity_error(Path path, int grid, int reynolds, double timestep, double seconds);
/* The mean Nusselt number of a square heated from the side, at Pr 0.71. */
double nusselt_number(Path path, int grid, double rayleigh, double timestep, double seconds);
