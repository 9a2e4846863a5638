/* molten term: a live view in half blocks. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "clock.h"
#include "jobs.h"
#include "live/cells.h"
#include "live/keys.h"
#include "live/loop.h"
#include "live/theme.h"
#include "live/tty.h"
#include "live/tty_input.h"
#include "stage.h"

enum { USUAL_FPS = 30, SCREENSHOT_SIDE = 1920, LEAST_GRID = 32, MOST_GRID = 96, GAUGE_CELLS = 20 };
static const double GRID_CELLS_A_PIXEL = 0.5;
static const double ESCAPE_SECONDS = 0.1; /* with nothing after it, an escape is the key of that name */

typedef struct {
    Front front;
    Cells cells;
    char typed[1024]; /* read, but not yet understood */
    size_t typed_length;
    double typed_at;
} Terminal;

/* ---- Size ---- */

static void suggest_number(View *view, const char *name, double number) {
    char value[16];
    snprintf(value, sizeof value, "%.0f", number);
    view_suggest(view, "volcano", name, value);
}

static Exit fit(Terminal *terminal) {
    View *view = &terminal->front.view;
    int width = 0, rows = 0;
    tty_size(&width, &rows);
    const int height = 2 * rows;
    suggest_number(view, "volcano.grid", fmin(fmax(GRID_CELLS_A_PIXEL * fmin(width, height), LEAST_GRID), MOST_GRID));
    suggest_number(view, "volcano.dye_grid", fmax(fmin(width, height), LEAST_GRID));
    view->screenshot_zoom = (int)ceil(SCREENSHOT_SIDE / fmax(width, height));
    terminal->front.urgent = true;
    const Exit result = cells_reset(&terminal->cells, width, rows);
    return result == DONE ? view_resize(view, width, height) : result;
}

/* ---- Input ---- */

static void obey(Terminal *terminal, TtyInput input) {
    View *view = &terminal->front.view;
    const double x = (input.column + 0.5) / terminal->cells.columns, y = (input.row + 0.5) / terminal->cells.rows;
    switch (input.kind) {
    case KEY: press_key(view, input.key); break;
    case PRESS: molten_press(view->scene, &view->pointer, x, y, clock_seconds()); break;
    case DRAG: molten_drag(view->scene, &view->pointer, x, y, clock_seconds()); break;
    case RELEASE: molten_release(view->scene, &view->pointer, x, y, clock_seconds()); break;
    case NO_INPUT: break;
    }
}

static void take_typing(Terminal *terminal) {
    char *typed = terminal->typed;
    const long got = tty_read(typed + terminal->typed_length, sizeof terminal->typed - 1 - terminal->typed_length);
    if (got < 0) terminal->front.view.quitting = true;
    if (got > 0) terminal->typed_length += (size_t)got, terminal->typed_at = clock_seconds();
    typed[terminal->typed_length] = '\0';

    TtyInput input;
    size_t used = 0;
    for (size_t length = 0; (length = tty_input_parse(typed + used, terminal->typed_length - used, &input));) {
        obey(terminal, input);
        used += length;
    }
    terminal->typed_length -= used;
    memmove(typed, typed + used, terminal->typed_length);
    if (terminal->typed_length == sizeof terminal->typed - 1) terminal->typed_length = 0;
    if (terminal->typed_length == 1 && got == 0 && clock_seconds() - terminal->typed_at > ESCAPE_SECONDS) {
        terminal->typed_length = 0;
        press_key(&terminal->front.view, KEY_ESCAPE);
    }
}

static Exit listen_to_terminal(Front *front) {
    Terminal *terminal = (Terminal *)front;
    const Exit result = tty_was_disturbed() ? fit(terminal) : DONE;
    if (result == DONE) take_typing(terminal);
    return result;
}

/* ---- Output ---- */

static void print_notice(Cells *cells, const Notice *notice) {
    enum { PAD = 2 };
    const int gauge = notice->gauge < 0 ? 0 : GAUGE_CELLS + PAD, length = (int)strlen(notice->text);
    const int room = (int)fmax(fmin(length, cells->columns - 2 * PAD - gauge), 1), lines = (length + room - 1) / room;
    const int width = room + gauge + 2 * PAD, left = (cells->columns - width) / 2, top = cells->rows - 1 - lines;
    for (int i = 0; i < lines; i++) {
        cells_print(cells, left, top + i, width, "", THEME_TEXT, THEME_CARD);
        cells_print(cells, left + PAD, top + i, room, notice->text + i * room, THEME_TEXT, THEME_CARD);
    }
    if (!gauge) return;
    cells_print(cells, left + room + 2 * PAD, top, GAUGE_CELLS, "", THEME_TEXT, THEME_WELL);
    cells_print(cells, left + room + 2 * PAD, top, (int)lround(notice->gauge * GAUGE_CELLS), "", THEME_TEXT,
                THEME_ACCENT);
}

static void print_help(Cells *cells, const View *view) {
    enum { PAD = 2, KEYS_WIDTH = 17, EFFECT_WIDTH = 21, WIDTH = KEYS_WIDTH + EFFECT_WIDTH + 2 * PAD };
    HelpLine line;
    int lines = 0;
    for (size_t i = 0; help_line_at(view, i, &line); i++) lines += !line.window_only;
    const int left = (cells->columns - WIDTH) / 2;
    int row = (cells->rows - lines) / 2;
    for (int i = -1; i <= lines; i++) cells_print(cells, left, row + i, WIDTH, "", THEME_TEXT, THEME_CARD);
    for (size_t i = 0; help_line_at(view, i, &line); i++) {
        if (line.window_only) continue;
        cells_print(cells, left + PAD, row, KEYS_WIDTH, line.keys, THEME_ACCENT, THEME_CARD);
        cells_print(cells, left + PAD + KEYS_WIDTH, row++, EFFECT_WIDTH, line.effect, THEME_TEXT, THEME_CARD);
    }
}

static Exit draw_cells(Front *front) {
    Cells *cells = &((Terminal *)front)->cells;
    const View *view = &front->view;
    molten_error error;
    const Exit result = outcome(molten_draw(view->scene, &cells->pixels, &error), &error);
    cells_take_pixels(cells);
    if (view->notice.opacity > 0) print_notice(cells, &view->notice);
    if (view->help) print_help(cells, view);
    return result;
}

static Exit send_cells(Front *front) {
    Cells *cells = &((Terminal *)front)->cells;
    return tty_write(cells->codes, cells_encode(cells));
}

static bool has_true_colour(void) {
    const char *colours = getenv("COLORTERM"), *kind = getenv("TERM");
    return (colours && (strcmp(colours, "truecolor") == 0 || strcmp(colours, "24bit") == 0)) ||
           (kind && strstr(kind, "-direct"));
}

static Exit prepare(Terminal *terminal, HeadlessGl *gl) {
    View *view = &terminal->front.view;
    /* So few pixels are not worth waking a GPU, or other threads, for. */
    if (view->def.backend == MOLTEN_BACKEND_AUTO) view->def.backend = MOLTEN_BACKEND_CPU;
    if (view->def.threads == 0) view->def.threads = 1;
    view_suggest(view, "lamp", "look.framing", "fill");
    Exit result = tty_find(view->options->events);
    if (result == DONE) result = offer_headless_gl(gl, &view->def);
    if (result == DONE) result = fit(terminal);
    return result == DONE ? view_start(view) : result;
}

Exit run_terminal(const Options *options) {
    Terminal terminal = {.front = {listen_to_terminal, draw_cells, send_cells,
                                   options->fps > 0 ? options->fps : USUAL_FPS, .covers_errors = isatty(STDERR_FILENO)},
                         .cells.true_colour = has_true_colour()};
    View *view = &terminal.front.view;
    HeadlessGl gl = {0};
    Exit result = view_load(view, options, 1);
    if (result == DONE) result = prepare(&terminal, &gl);
    if (result == DONE) {
        show_hint(view, false);
        tty_take();
        result = run_live(&terminal.front);
        tty_give_back();
        fputs(terminal.front.held, stderr);
    }
    result = view_close(view, result);
    headless_gl_close(&gl);
    cells_free(&terminal.cells);
    return result;
}
