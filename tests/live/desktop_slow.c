/* Beside the real programs of a desktop: a window manager, and the XScreenSaver daemon. */
#include <stdlib.h>
#include <unistd.h>

#include "live/display.h"

TestSuite(desktop, .init = start_display, .fini = end_session);

static void start_window_manager(void) {
    launch("exec openbox --startup 'touch managed' >/dev/null 2>&1");
    eventually_shell("test -e managed");
}

Test(desktop, full_screen_comes_and_goes_and_a_minimised_window_rests) {
    start_window_manager();
    const pid_t molten = open_window("volcano:original --size 400x300 --backend cpu");
    xdo("key f");
    eventually_shell("xdotool getwindowgeometry $WINDOW | grep %dx%d", DISPLAY_WIDTH, DISPLAY_HEIGHT);
    xdo("key Escape");
    eventually_shell("xdotool getwindowgeometry $WINDOW | grep 400x300");
    xdo("windowminimize --sync $WINDOW");
    eventually(is_idle(molten));
    xdo("windowactivate --sync $WINDOW");
    eventually(!is_idle(molten));
    quit_window(molten);

    open_window(STILL_VOLCANO " --fullscreen --monitor 1");
    eventually_shell("xdotool getwindowgeometry $WINDOW | grep %dx%d", DISPLAY_WIDTH, DISPLAY_HEIGHT);
}

Test(desktop, a_wallpaper_lies_under_managed_windows_and_rests_when_covered) {
    start_window_manager();
    const pid_t window = open_window(STILL_VOLCANO " --size 300x200 --set look.background=#00ff00");
    unsetenv("WINDOW");
    const pid_t wallpaper =
        launch("exec molten volcano:original --backend cpu --wallpaper --set look.background=#0000ff");
    eventually(seen_at(BLUE, 0.98, 0.98) > 128 && seen_at(GREEN, 0.2, 0.1) > 128 && seen_at(BLUE, 0.2, 0.1) < 128);
    xdo("key f");
    eventually(is_idle(wallpaper));
    quit_window(window);
    eventually(!is_idle(wallpaper));
}

/* The daemon runs no hacks for root, so root runs it as nobody, who must be able to read the files. */
Test(desktop, xscreensaver_runs_it_and_stops_it) {
    must("cp \"$(command -v molten)\" . && chmod -R a+rX .");
    must("printf 'mode: one\\nselected: 0\\nfade: False\\nunfade: False\\nsplash: False\\nlock: False\\nprograms: "
         "%%s\\n' "
         "\"$PWD/molten --root --scene volcano:original --set look.background=#0000ff \\\\n\" >.xscreensaver");
    launch("HOME=$PWD exec %s xscreensaver --no-splash >/dev/null 2>&1",
           geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups --pdeathsig keep" : "");
    eventually_shell("xscreensaver-command --activate");
    eventually(seen_at(BLUE, 0.02, 0.02) > 128 && seen_at(BLUE, 0.98, 0.98) > 128);
    eventually(picture_mean(seen(), RED, 0, 0, 1, 1) > 1);
    eventually_shell("xdotool key a && ! pgrep -f \"^$PWD/molten\"");
    eventually(seen_at(BLUE, 0.5, 0.5) < 128);
}
