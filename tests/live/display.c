#include "live/display.h"

#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void set_from_line(const char *variable, const char *text) {
    char line[64];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
    setenv(variable, line, true);
}

void start_display(void) {
    enter_scratch();
    setenv("HOME", ".", true);
    /* SDL and XScreenSaver would otherwise talk to the real desktop. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus", true);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=no-bus", true);
    unsetenv("XSCREENSAVER_WINDOW");
    unsetenv("WINDOW");
    launch("exec Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 %dx%dx24 3>display 2>/dev/null", DISPLAY_WIDTH,
           DISPLAY_HEIGHT);
    eventually_shell("read -r _ <display");
    set_from_line("DISPLAY", must("echo :$(<display)"));
}

const char *on_gl(void) {
    setenv("LSAN_OPTIONS", "detect_leaks=0", true);
    return "gl";
}

pid_t open_window(const char *format, ...) {
    FORMAT_TEXT();
    const pid_t molten = launch("exec molten %s 2>log", text);
    const Run *search = NULL;
    eventually((search = shell("xdotool search --all --onlyvisible --pid %d --name Molten", molten))->status == 0);
    set_from_line("WINDOW", search->out);
    must("xdotool windowmove $WINDOW 0 0 windowfocus $WINDOW");
    return molten;
}

void quit_window(pid_t molten) {
    must("xdotool key q");
    const int status = finish(molten);
    cr_assert(status == 0, "molten ended with %d: %s", status, must("cat log"));
    unsetenv("WINDOW");
}

Display *x_display(void) {
    static Display *display;
    if (!display) display = XOpenDisplay(NULL);
    cr_assert(display);
    return display;
}

Picture seen(void) {
    static Picture picture;
    Display *display = x_display();
    const char *id = getenv("WINDOW");
    const Window window = id ? strtoul(id, NULL, 0) : DefaultRootWindow(display);
    XWindowAttributes shape;
    XGetWindowAttributes(display, window, &shape);
    XImage *image = XGetImage(display, window, 0, 0, (unsigned)shape.width, (unsigned)shape.height, AllPlanes, ZPixmap);
    picture_free(picture);
    picture = picture_create(shape.width, shape.height);
    for (int i = 0; i < shape.width * shape.height; i++) {
        const unsigned long pixel = XGetPixel(image, i % shape.width, i / shape.width);
        memcpy(picture.pixels[i], (uint8_t[]){pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF, 0xFF}, 4);
    }
    XDestroyImage(image);
    return picture;
}

double seen_at(int channel, double x, double y) {
    const double reach = 0.01;
    return picture_mean(seen(), channel, x - reach, y - reach, x + reach, y + reach);
}
