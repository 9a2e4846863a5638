#include "live/cells.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNKNOWN = 2 * CLEAR,
    MOST_BYTES_A_CELL = 64, /* a move, two colours and a block */
    LEAST_ALPHA = 96,       /* a cell cannot be partly clear */
    UNSEEN_CHANGE = 2,      /* levels in each channel that are not worth sending */
    CUBE = 16,              /* where xterm's 6 x 6 x 6 colours begin, */
    GREYS = 232,            /* and its 24 greys, */
    LIGHTEST_GREY = 242,    /* which cover the levels up to this */
    FIRST_LEVEL = 95,       /* of the cube, after black */
    GREY_SPREAD = 24,       /* levels between channels, under which a colour is grey */
};

void cells_free(Cells *cells) {
    free(cells->pixels.data);
    free(cells->wanted);
    free(cells->shown);
    free(cells->codes);
}

Exit cells_reset(Cells *cells, int columns, int rows) {
    const size_t count = (size_t)columns * (size_t)rows;
    cells_free(cells);
    cells->columns = columns;
    cells->rows = rows;
    cells->pixels.data = calloc(2 * count, 4);
    cells->pixels.stride = 4 * (size_t)columns;
    cells->wanted = calloc(count, sizeof(Cell));
    cells->shown = calloc(count, sizeof(Cell));
    cells->codes = calloc(count, MOST_BYTES_A_CELL);
    if (!cells->pixels.data || !cells->wanted || !cells->shown || !cells->codes) return failed("out of memory");
    for (size_t i = 0; i < count; i++) cells->shown[i].upper = UNKNOWN;
    return DONE;
}

/* ---- Colours ---- */

static int channel(Ink ink, int index) { return (int)(ink >> 8 * (2 - index) & 0xFF); }

/* The cube's levels are 0, 95, and then 40 apart. In light, not in levels, 69 is half way to 95. */
static int cube_level(int value) { return value < 69 ? 0 : value < 115 ? 1 : (value - 35) / 40; }

/* The nearest to a dark colour is nearly always a grey, which looks dead; and dither is too coarse at this size. So a
 * dark colour that is strong enough keeps its hue, and is brightened to the cube's first level. */
static Ink among_256(Ink colour) {
    int least = 255, most = 0, sum = 0, cube = 0;
    for (int i = 0; i < 3; i++) {
        const int value = channel(colour, i);
        least = value < least ? value : least, most = value > most ? value : most, sum += value;
    }
    const bool dark = most < FIRST_LEVEL, weak = most - least < GREY_SPREAD || (dark && 2 * least > most);
    if (weak && most > 0 && most <= LIGHTEST_GREY) return (Ink)(GREYS + (sum - 9) / 30);
    for (int i = 0; i < 3 && most > 0; i++)
        cube = 6 * cube + cube_level(channel(colour, i) * (dark ? FIRST_LEVEL : most) / most);
    return (Ink)(CUBE + cube);
}

static Ink ink_for(const Cells *cells, Ink colour) { return cells->true_colour ? colour : among_256(colour); }

static bool alike(const Cells *cells, Ink a, Ink b) {
    if (a == b || !cells->true_colour || (a | b) >= CLEAR) return a == b;
    for (int i = 0; i < 3; i++)
        if (abs(channel(a, i) - channel(b, i)) > UNSEEN_CHANGE) return false;
    return true;
}

/* ---- What is wanted ---- */

void cells_take_pixels(Cells *cells) {
    const uint8_t *pixel = cells->pixels.data;
    for (int y = 0; y < 2 * cells->rows; y++)
        for (int x = 0; x < cells->columns; x++, pixel += 4) {
            const Ink colour = (Ink)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
            const Ink ink = pixel[3] < LEAST_ALPHA ? CLEAR : ink_for(cells, colour);
            Cell *cell = &cells->wanted[y / 2 * cells->columns + x];
            if (y % 2) cell->lower = ink;
            else *cell = (Cell){ink};
        }
}

void cells_print(Cells *cells, int column, int row, int width, const char *text, Ink ink, Ink paper) {
    for (int x = column; x < column + width; x++) {
        char letter = ' ';
        if (*text) letter = *text++;
        while ((*text & 0xC0) == 0x80) text++;
        if (letter < ' ' || letter > '~') letter = '?';
        if (x >= 0 && x < cells->columns && row >= 0 && row < cells->rows)
            cells->wanted[row * cells->columns + x] = (Cell){ink_for(cells, ink), ink_for(cells, paper), letter};
    }
}

/* ---- Escape codes ---- */

typedef struct {
    char *next;
    Ink ink, paper; /* that the terminal is set to */
} Pen;

/* printf would take longer than drawing the lava does. */
static void put_number(Pen *pen, int number, char after) {
    if (number >= 1000) *pen->next++ = (char)('0' + number / 1000);
    if (number >= 100) *pen->next++ = (char)('0' + number / 100 % 10);
    if (number >= 10) *pen->next++ = (char)('0' + number / 10 % 10);
    *pen->next++ = (char)('0' + number % 10);
    *pen->next++ = after;
}

static void put_colour(const Cells *cells, Pen *pen, Ink *current, Ink ink) {
    if (*current == ink) return;
    *current = ink;
    pen->next = stpcpy(pen->next, current == &pen->ink ? "\033[3" : "\033[4");
    if (ink == CLEAR) put_number(pen, 9, 'm');
    else if (cells->true_colour) {
        pen->next = stpcpy(pen->next, "8;2;");
        for (int i = 0; i < 3; i++) put_number(pen, channel(ink, i), i < 2 ? ';' : 'm');
    } else {
        pen->next = stpcpy(pen->next, "8;5;");
        put_number(pen, (int)ink, 'm');
    }
}

static bool is_blank(Cell cell) { return !cell.letter && cell.upper == cell.lower; }

static void put_cell(const Cells *cells, Pen *pen, Cell cell) {
    const bool blank = is_blank(cell);
    const bool flipped = !cell.letter && cell.upper == CLEAR; /* only what is behind a glyph can be clear */
    put_colour(cells, pen, &pen->paper, flipped ? cell.upper : cell.lower);
    if (!blank) put_colour(cells, pen, &pen->ink, flipped ? cell.lower : cell.upper);
    if (cell.letter) *pen->next++ = cell.letter;
    else if (blank) *pen->next++ = ' ';
    else pen->next = stpcpy(pen->next, flipped ? "▄" : "▀");
}

static bool has_changed(const Cells *cells, int index) {
    const Cell wanted = cells->wanted[index], shown = cells->shown[index];
    return wanted.letter != shown.letter || !alike(cells, wanted.upper, shown.upper) ||
           !alike(cells, wanted.lower, shown.lower);
}

/* In many fonts a block spills a hair into the next cells, and on a plain one that hair would outlast it. */
static void mark_spills(Cells *cells, int first) {
    for (int i = first; i < first + cells->columns; i++) {
        if (is_blank(cells->shown[i]) || cells->shown[i].upper == UNKNOWN || !has_changed(cells, i)) continue;
        if (i > first && is_blank(cells->shown[i - 1])) cells->shown[i - 1].upper = UNKNOWN;
        if (i + 1 < first + cells->columns && is_blank(cells->shown[i + 1])) cells->shown[i + 1].upper = UNKNOWN;
    }
}

size_t cells_encode(Cells *cells) {
    Pen pen = {cells->codes, UNKNOWN, UNKNOWN};
    for (int row = 0; row < cells->rows; row++) {
        mark_spills(cells, row * cells->columns);
        for (int column = 0, cursor = -1; column < cells->columns; column++) {
            const int index = row * cells->columns + column;
            if (!has_changed(cells, index)) continue;
            if (cursor != column) {
                pen.next = stpcpy(pen.next, "\033[");
                put_number(&pen, row + 1, ';');
                put_number(&pen, column + 1, 'H');
            }
            put_cell(cells, &pen, cells->shown[index] = cells->wanted[index]);
            cursor = column + 1;
        }
    }
    return (size_t)(pen.next - cells->codes);
}
