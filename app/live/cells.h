/* A terminal's screen as cells of two pixels each, and the escape codes that bring it up to date. */
#pragma once

#include <stdint.h>

#include "report.h"

typedef uint32_t
    Ink; /* 0xRRGGBB, or in a cell without true colour its number among 256; or the terminal's background */
enum { CLEAR = 1 << 24 };

typedef struct {
    Ink upper, lower; /* or a letter's colour and what is behind it */
    char letter;      /* 0 for a half block */
} Cell;

/* Starts as zeros. */
typedef struct {
    int columns, rows;
    bool true_colour;     /* else the 256 of xterm */
    molten_pixels pixels; /* columns by twice the rows */
    Cell *wanted, *shown;
    char *codes;
} Cells;

/* Takes the screen to hold nothing known, even if the size is the same. */
Exit cells_reset(Cells *cells, int columns, int rows);
void cells_free(Cells *cells);
void cells_take_pixels(Cells *cells);
/* Fills `width` cells, cut off at the screen's edges. Anything but ASCII shows as '?'. */
void cells_print(Cells *cells, int column, int row, int width, const char *text, Ink ink, Ink paper);
/* Puts what has changed into `codes`, and returns its length. */
size_t cells_encode(Cells *cells);
