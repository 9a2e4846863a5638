#include "pointer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"

static const double CLICK_SLACK = 0.006;  /* of the picture: a hand that moves less has not begun a drag */
static const double LONGEST_PIECE = 0.05; /* seconds: after a pause, the lava still answers at once */

static const struct {
    const char *name;
    double low, high, notch;
} WHEEL[] = {{"volcano.pressure", 0.3, 4, 0.2}, {"controls.temperature", 0, 4, 0.1}};

static double within(double x, double low, double high) { return fmin(fmax(x, low), high); }

static void settle(Pointer *pointer, double x, double y) {
    pointer->x = within(x, 0, 1);
    pointer->y = within(y, 0, 1);
    pointer->since = clock_seconds();
}

void pointer_press(Pointer *pointer, double x, double y) {
    pointer->state = PRESSED;
    settle(pointer, x, y);
    if (pointer->lamp) molten_poke(pointer->scene, pointer->x, pointer->y, NULL);
}

void pointer_move(Pointer *pointer, double x, double y) {
    const double moved = hypot(x - pointer->x, y - pointer->y);
    if (pointer->state == UP || moved <= (pointer->state == PRESSED ? CLICK_SLACK : 0)) return;
    const Pointer from = *pointer;
    pointer->state = DRAGGING;
    settle(pointer, x, y);
    if (pointer->lamp) molten_poke(pointer->scene, pointer->x, pointer->y, NULL);
    else
        molten_fault(pointer->scene, from.x, from.y, pointer->x, pointer->y,
                     fmin(pointer->since - from.since, LONGEST_PIECE), NULL);
}

void pointer_release(Pointer *pointer, double x, double y) {
    pointer_move(pointer, x, y);
    if (pointer->state == PRESSED && !pointer->lamp) molten_erupt(pointer->scene, pointer->x, pointer->y, 1, NULL);
    pointer->state = UP;
}

molten_setting pointer_scroll(Pointer *pointer, double notches) {
    const char *name = WHEEL[pointer->lamp].name;
    molten_setting setting;
    molten_get(pointer->scene, name, &setting, NULL);
    const double wanted = strtod(setting.value, NULL) + notches * WHEEL[pointer->lamp].notch;
    char value[32];
    snprintf(value, sizeof value, "%.3f", within(wanted, WHEEL[pointer->lamp].low, WHEEL[pointer->lamp].high));
    molten_set(pointer->scene, name, value, NULL);
    molten_get(pointer->scene, name, &setting, NULL);
    return setting;
}
