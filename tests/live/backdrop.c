/* Drawing in another program's window, or behind all windows. */
#include <signal.h>

#include "live/display.h"

TestSuite(backdrop, .init = start_display, .fini = end_session);

#define BLUE_VOLCANO STILL_VOLCANO " --set look.background=#0000ff"

static Window show_window(unsigned width, unsigned height) {
    Display *display = x_display();
    const Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, width, height, 0, 0, 0x00FF00);
    XMapWindow(display, window);
    XSync(display, False);
    return window;
}

static bool is_blue(double x, double y) { return seen_at(BLUE, x, y) > 128 && seen_at(GREEN, x, y) < 128; }

static void fill_host(const char *before, const char *after, const char *backend) {
    Display *display = x_display();
    const Window host = show_window(DISPLAY_WIDTH / 4, DISPLAY_HEIGHT / 4);
    const pid_t molten =
        launch("HOST=0x%lX; %s exec molten " BLUE_VOLCANO " --backend %s %s", host, before, backend, after);
    eventually(is_blue(0.02, 0.02) && is_blue(0.23, 0.23));
    cr_expect(!is_blue(0.3, 0.3));
    XResizeWindow(display, host, DISPLAY_WIDTH / 2, DISPLAY_HEIGHT / 2);
    eventually(is_blue(0.48, 0.48));
    XDestroyWindow(display, host);
    XSync(display, False);
    cr_expect(finish(molten) == 0);
}

Test(backdrop, it_fills_a_hosts_window_and_ends_with_it) {
    fill_host("", "--window-id $HOST", "cpu");
    fill_host("XSCREENSAVER_WINDOW=$HOST", "-root", "cpu");
    fill_host("", "-root -window-id $HOST", on_gl());
}

Test(backdrop, what_cannot_be_done_is_named) {
    expect_complaint(shell("WAYLAND_DISPLAY=none molten --backend cpu --wallpaper"), 1, "needs X11");
    expect_complaint(shell("molten --backend cpu --window-id 0x1234567"), 2, "no window 0x1234567");
    expect_complaint(shell("molten --window-id lava"), 2, "'lava'");
    expect_complaint(shell("XSCREENSAVER_WINDOW=0 molten"), 2, "XSCREENSAVER_WINDOW");
}

static void stay_behind(const char *option) {
    Display *display = x_display();
    XSelectInput(display, DefaultRootWindow(display), ButtonPressMask); /* as a window manager does, for its menu */
    show_window(DISPLAY_WIDTH / 4, DISPLAY_HEIGHT / 4);
    const pid_t molten = launch("exec molten " BLUE_VOLCANO " --backend cpu %s", option);
    eventually(is_blue(0.98, 0.98) && is_blue(0.5, 0.93));
    cr_expect(seen_at(GREEN, 0.1, 0.1) == 255);
    xdo("mousemove 500 300 click 1");
    XEvent click;
    eventually(XCheckTypedEvent(display, ButtonPress, &click));
    kill(molten, SIGTERM);
    cr_expect(finish(molten) == 0);
    eventually(!is_blue(0.98, 0.98));
}

Test(backdrop, on_the_root_it_stays_behind_and_lets_clicks_through) { stay_behind("--root"); }
Test(backdrop, so_does_a_wallpaper) { stay_behind("--wallpaper"); }
