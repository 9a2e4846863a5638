/* The window, driven as a user would drive it. */
#include <stdio.h>

#include "live/display.h"

TestSuite(window, .init = start_display, .fini = end_session);

enum { LAVA = 100, ROCK = 50 }; /* levels of red */

static void use_the_mouse(const char *backend) {
    char arguments[512];
    snprintf(arguments, sizeof arguments, STILL_VOLCANO " --size 400x300 --backend %s", backend);
    const pid_t molten = open_window(arguments);

    must("xdotool mousemove -w $WINDOW 100 75 click 1");
    eventually(seen_at(RED, 0.25, 0.25) > LAVA);
    cr_expect(seen_at(RED, 0.25, 0.75) < ROCK && seen_at(RED, 0.75, 0.25) < ROCK);
    cr_expect(seen_at(RED, 0.25, 0.25) > seen_at(BLUE, 0.25, 0.25));

    must("xdotool mousemove -w $WINDOW 200 225 mousedown 1 mousemove -w $WINDOW 360 225 mouseup 1");
    for (int x = 220; x <= 340; x += 20) eventually(seen_at(RED, x / 400.0, 0.75) > LAVA);
    cr_expect(seen_at(RED, 0.75, 0.25) < ROCK);

    must("xdotool click --repeat 5 --delay 1 4 click 5");
    eventually_shell("xdotool getwindowname $WINDOW | grep -F 'pressure 1.8'");

    must("xdotool windowmove $WINDOW 0 0 windowsize --sync $WINDOW 640 400");
    eventually(seen_at(RED, 0.25, 0.25) > LAVA && seen_at(RED, 0.75, 0.75) > LAVA);
    cr_expect(seen_at(RED, 0.8, 0.25) < ROCK);
    quit_window(molten);
}

Test(window, click_drag_wheel_and_resize_on_the_cpu) { use_the_mouse("cpu"); }
Test(window, click_drag_wheel_and_resize_on_gl) { use_the_mouse("gl"); }
