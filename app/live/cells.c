#include "live/cells.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNKNOWN = 2 * CLEAR,
    MOST_BYTES_A_CELL = 64, /* a move, two colours and a block */
    LEAST_ALPHA = 96,       /* a cell cannot be partly clear */
    UNSEEN_CHANGE = 2,      /* levels in each channel that are not worth sending */
    CUBE = 16,              /* where xterm's 6 x 6 x 6 colours begin, */
    GREYS = 232,            /* and its 24 greys */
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
    *cells = (Cells){columns,
                     rows,
                     cells->true_colour,
                     .pixels = {calloc(2 * count, 4), 4 * (size_t)columns},
                     .wanted = calloc(count, sizeof(Cell)),
                     .shown = calloc(count, sizeof(Cell)),
                     .codes = calloc(count, MOST_BYTES_A_CELL)};
    if (!cells->pixels.data || !cells->wanted || !cells->shown || !cells->codes) return failed("out of memory");
    for (size_t i = 0; i < count; i++) cells->shown[i].upper = UNKNOWN;
    return DONE;
}

void cells_take_pixels(Cells *cells) {
    const uint8_t *pixel = cells->pixels.data;
    for (int y = 0; y < 2 * cells->rows; y++)
        for (Cell *cell = cells->wanted + y / 2 * cells->columns, *end = cell + cells->columns; cell < end; cell++) {
            const Ink ink = pixel[3] < LEAST_ALPHA ? CLEAR : (Ink)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
            if (y % 2) cell->lower = ink;
            else *cell = (Cell){ink};
            pixel += 4;
        }
}

void cells_print(Cells *cells, int column, int row, int width, const char *text, Ink ink, Ink paper) {
    for (int x = column; x < column + width; x++) {
        char letter = ' ';
        if (*text) letter = *text++;
        while ((*text & 0xC0) == 0x80) text++;
        if (letter < ' ' || letter > '~') letter = '?';
        if (x >= 0 && x < cells->columns && row >= 0 && row < cells->rows)
            cells->wanted[row * cells->columns + x] = (Cell){ink, paper, letter};
    }
}

/* ---- Colours ---- */

static int channel(Ink ink, int index) { return (int)(ink >> 8 * (2 - index) & 0xFF); }

static Ink nearest_of_256(Ink ink) {
    static const int LEVELS[] = {0, 95, 135, 175, 215, 255};
    if (ink == CLEAR) return ink;
    const int mean = (channel(ink, 0) + channel(ink, 1) + channel(ink, 2)) / 3;
    const int grey = mean < 238 ? abs(mean - 3) / 10 : 23;
    int cube = 0, cube_error = 0, grey_error = 0;
    for (int i = 0; i < 3; i++) {
        const int value = channel(ink, i), level = value < 115 ? value >= 48 : (value - 35) / 40;
        cube = 6 * cube + level;
        cube_error += (value - LEVELS[level]) * (value - LEVELS[level]);
        grey_error += (value - 8 - 10 * grey) * (value - 8 - 10 * grey);
    }
    return (Ink)(grey_error < cube_error ? GREYS + grey : CUBE + cube);
}

static bool alike(const Cells *cells, Ink a, Ink b) {
    if (a == b || !cells->true_colour || (a | b) >= CLEAR) return a == b;
    for (int i = 0; i < 3; i++)
        if (abs(channel(a, i) - channel(b, i)) > UNSEEN_CHANGE) return false;
    return true;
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

static void put_cell(const Cells *cells, Pen *pen, Cell cell) {
    const bool blank = !cell.letter && cell.upper == cell.lower;
    const bool flipped = !cell.letter && cell.upper == CLEAR; /* only what is behind a glyph can be clear */
    put_colour(cells, pen, &pen->paper, flipped ? cell.upper : cell.lower);
    if (!blank) put_colour(cells, pen, &pen->ink, flipped ? cell.lower : cell.upper);
    if (cell.letter) *pen->next++ = cell.letter;
    else if (blank) *pen->next++ = ' ';
    else pen->next = stpcpy(pen->next, flipped ? "▄" : "▀");
}

size_t cells_encode(Cells *cells) {
    Pen pen = {cells->codes, UNKNOWN, UNKNOWN};
    for (int row = 0; row < cells->rows; row++)
        for (int column = 0, cursor = -1; column < cells->columns; column++) {
            Cell cell = cells->wanted[row * cells->columns + column],
                 *shown = &cells->shown[row * cells->columns + column];
            if (!cells->true_colour) cell = (Cell){nearest_of_256(cell.upper), nearest_of_256(cell.lower), cell.letter};
            if (cell.letter == shown->letter && alike(cells, cell.upper, shown->upper) &&
                alike(cells, cell.lower, shown->lower))
                continue;
            if (cursor != column) {
                pen.next = stpcpy(pen.next, "\033[");
                put_number(&pen, row + 1, ';');
                put_number(&pen, column + 1, 'H');
            }
            put_cell(cells, &pen, *shown = cell);
            cursor = column + 1;
        }
    return (size_t)(pen.next - cells->codes);
}
