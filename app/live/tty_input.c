#include "live/tty_input.h"

#include <stdlib.h>
#include <string.h>

#include "live/keys.h"

enum { LEFT_BUTTON = 0, MODIFIERS = 4 | 8 | 16, MOVED = 32, WHEEL_UP = 64, WHEEL_DOWN = 65, FARTHEST_CELL = 9999 };

static int next_number(const char **text) {
    char *end = NULL;
    const unsigned long number = strtoul(*text, &end, 10);
    *text = end + (*end == ';');
    return number < FARTHEST_CELL ? (int)number : FARTHEST_CELL;
}

/* "BUTTON;COLUMN;ROW", and then M for a press or a move, or m for a release. */
static TtyInput parse_mouse(const char *text, char ending) {
    const int button = next_number(&text) & ~MODIFIERS;
    TtyInput input = {.column = next_number(&text) - 1};
    input.row = next_number(&text) - 1;
    if (button == WHEEL_UP || button == WHEEL_DOWN) return (TtyInput){KEY, button == WHEEL_UP ? KEY_UP : KEY_DOWN};
    if (button == LEFT_BUTTON) input.kind = ending == 'M' ? PRESS : RELEASE;
    else if (button == (LEFT_BUTTON | MOVED)) input.kind = DRAG;
    return input;
}

size_t tty_input_parse(const char *bytes, size_t length, TtyInput *input) {
    *input = (TtyInput){NO_INPUT};
    if (length == 0 || (length == 1 && *bytes == KEY_ESCAPE)) return 0;
    if (*bytes != KEY_ESCAPE || bytes[1] == KEY_ESCAPE) {
        *input = (TtyInput){KEY, (unsigned char)*bytes};
        return 1;
    }
    if (bytes[1] != '[' && bytes[1] != 'O') return 2; /* a key with Alt */
    const size_t last = 2 + strspn(bytes + 2, "0123456789:;<=>?");
    if (last >= length) return 0;
    if (bytes[2] == '<') *input = parse_mouse(bytes + 3, bytes[last]);
    else if (bytes[last] == 'A' || bytes[last] == 'B') *input = (TtyInput){KEY, bytes[last] == 'A' ? KEY_UP : KEY_DOWN};
    else if (bytes[last] == 'P') *input = (TtyInput){KEY, 'h'}; /* F1 */
    return last + 1;
}
