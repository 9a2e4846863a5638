/* The window, driven as a user would drive it. */
#include <X11/Xatom.h>
#include <string.h>

#include "live/display.h"
#include "live/theme.h"

TestSuite(window, .init = start_display, .fini = end_session);

static void use_the_mouse(const char *backend) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 400x300 --backend %s", backend);
    xdo("mousemove 100 75 click 1");
    eventually(seen_at(RED, 0.25, 0.25) > LAVA);
    cr_expect(seen_at(RED, 0.25, 0.6) < ROCK && seen_at(RED, 0.75, 0.25) < ROCK);
    cr_expect(seen_at(RED, 0.25, 0.25) > seen_at(BLUE, 0.25, 0.25));

    xdo("mousemove 200 180 mousedown 1 mousemove 360 180 mouseup 1");
    for (int x = 220; x <= 340; x += 20) eventually(seen_at(RED, x / 400.0, 0.6) > LAVA);
    cr_expect(seen_at(RED, 0.75, 0.25) < ROCK);

    xdo("click --repeat 5 --delay 1 4 click 5");
    eventually_titled("Molten: volcano, pressure 1.8");

    xdo("windowsize --sync $WINDOW 1 1 windowsize --sync $WINDOW 640 400");
    eventually(seen_at(RED, 0.25, 0.25) > LAVA && seen_at(RED, 0.75, 0.6) > LAVA);
    cr_expect(seen_at(RED, 0.8, 0.25) < ROCK);
    quit_window(molten);
}

Test(window, click_drag_wheel_and_resize_on_the_cpu) { use_the_mouse("cpu"); }
Test(window, click_drag_wheel_and_resize_on_gl) { use_the_mouse(on_gl()); }

Test(window, moving_the_mouse_or_coming_back_elsewhere_does_nothing) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 400x300 --record run.ini");
    xdo("mousemove 399 299 mousemove 700 500 mousemove 1 1 click 3");
    quit_window(molten);
    must("test -s run.ini && ! grep -E '= (erupt|fault)' run.ini");
}

Test(window, auto_says_in_one_line_why_it_uses_the_cpu) {
    expect_complaint(shell("LIBGL_ALWAYS_SOFTWARE=1 molten --size 64x64 --duration 0"), 0, "using the CPU: ");
    cr_expect_str_empty(shell("molten --size 64x64 --duration 0 --backend cpu")->err);
}

Test(window, what_cannot_be_done_is_named) {
    expect_complaint(shell("molten --monitor 2"), 2, "no monitor 2");
    expect_complaint(shell("DISPLAY= molten"), 1, "molten term");
    expect_complaint(shell("molten --events - --audio -"), 2, "both read standard input");
    expect_complaint(shell("molten --backend cpu --record nowhere/run.ini"), 1, "nowhere/run.ini");
}

Test(window, saving_never_overwrites) {
    must("echo mine | tee volcano-001.ini >volcano-001.png");
    const pid_t molten = open_window(STILL_VOLCANO " --size 400x300");
    xdo("key Up s Up s p");
    quit_window(molten);
    cr_expect_str_eq(must("cat volcano-001.*"), "mine\nmine\n");
    must("molten show volcano-002.ini | grep -x 'pressure = 1.2' && grep -x 'pressure = 1.4' volcano-003.ini");
    must("grep 'saved volcano-002.png' log");
    const Picture picture = picture_read("volcano-002.png");
    cr_expect(picture.width == 400 && picture.height == 300);
    picture_free(picture);
}

Test(window, reset_clears_the_lava_and_each_scene_keeps_its_settings) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 200x300");
    xdo("mousemove 100 60 click 1 key Up");
    eventually(seen_at(RED, 0.5, 0.2) > LAVA);
    xdo("key r");
    eventually(seen_at(RED, 0.5, 0.2) < ROCK);
    xdo("key l Down");
    eventually_titled("Molten: lamp, temperature 0.9");
    xdo("key l s n s");
    quit_window(molten);
    must("grep -x 'pressure = 1.2' volcano-001.ini && grep -x 'preset = plain' volcano-001.ini");
    must("grep '^preset = ' volcano-002.ini | grep -v plain");
}

Test(window, a_paused_window_computes_nothing) {
    const pid_t molten = open_window("volcano:original --size 640x480 --backend cpu");
    xdo("key space");
    eventually_titled(".*(paused)");
    eventually(is_idle(molten));
    quit_window(molten);
}

Test(window, an_unmapped_or_covered_window_computes_nothing) {
    const pid_t molten = open_window("volcano:original --size 640x480 --backend cpu");
    xdo("windowunmap $WINDOW");
    eventually(is_idle(molten));
    xdo("windowmap --sync $WINDOW windowfocus $WINDOW");
    eventually(!is_idle(molten));
    Display *display = x_display();
    XMapRaised(display,
               XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, DISPLAY_WIDTH, DISPLAY_HEIGHT, 0, 0, 0));
    XSync(display, False);
    eventually(is_idle(molten));
    quit_window(molten);
}

Test(window, a_saved_file_is_reloaded_and_a_broken_one_is_only_reported) {
    must("molten show volcano:plain --set volcano.grid=32 --set volcano.dye_grid=64 --set volcano.drag=20 >scene.ini");
    const pid_t molten = open_window("scene.ini --size 400x300 --fps 20");
    xdo("mousemove 100 75 click 1");
    eventually(seen_at(RED, 0.25, 0.25) > LAVA);
    must("sed -i 's/^background = .*/background = #0000ff/' scene.ini");
    eventually(seen_at(BLUE, 0.8, 0.2) > 128);
    cr_expect(seen_at(RED, 0.25, 0.25) > LAVA);

    write_text("scene.ini", "[volcano]\npressure = lots\n");
    eventually_shell("grep 'scene.ini:2: volcano.pressure' log");
    xdo("mousemove 300 75 click 1");
    eventually(seen_at(RED, 0.75, 0.25) > LAVA);
    cr_expect(!HAS_PANEL || seen_at(BLUE, 0.5, 0.93) < ROCK); /* the card that holds the error */

    write_text("scene.ini", "[lamp]\n");
    eventually_titled("Molten: lamp");
    quit_window(molten);
}

#if HAS_PANEL

/* The top of the first patch of the accent colour in this column, from row `top` down; or 0. */
static int accent_below(int x, int top) {
    const Picture picture = seen();
    const uint8_t accent[] = {THEME_ACCENT >> 16, THEME_ACCENT >> 8 & 0xFF, THEME_ACCENT & 0xFF};
    for (int y = top; y < picture.height; y++)
        if (memcmp(picture.pixels[y * picture.width + x], accent, sizeof accent) == 0) return y;
    return 0;
}

enum { PANEL_LEFT = 42, PANEL_RIGHT = 312, SWITCH_TOP = 30, SWITCH_BOTTOM = 62 }; /* just inside its controls */

static void use_the_panel(const char *backend) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 600x600 --backend %s", backend);
    cr_expect(accent_below(PANEL_LEFT, 0) == 0);
    xdo("key Tab");
    int slider = 0;
    eventually((slider = accent_below(PANEL_LEFT, SWITCH_BOTTOM)));
    xdo("mousemove %d %d mousedown 1 mousemove 500 %d mouseup 1", PANEL_LEFT, slider, slider);
    xdo("mousemove 24 100 click 1 click 4 mousemove 480 120 click 1 key s");
    eventually(seen_at(RED, 0.8, 0.2) > LAVA);
    eventually_shell("grep -x 'pressure = 4' volcano-001.ini");
    xdo("key Escape");
    eventually(accent_below(PANEL_LEFT, 0) == 0);
    cr_expect(seen_at(RED, 0.04, 0.17) < ROCK, "a click went through the panel");

    xdo("key Tab");
    eventually(accent_below(PANEL_LEFT, 0) == SWITCH_TOP);
    xdo("mousemove %d %d click 1", PANEL_RIGHT - 20, SWITCH_TOP + 10);
    eventually_titled("Molten: lamp");
    quit_window(molten);
}

Test(window, the_panel_works_on_the_cpu) { use_the_panel("cpu"); }
Test(window, the_panel_works_on_gl) { use_the_panel(on_gl()); }

Test(window, the_wheel_brings_up_a_gauge_that_goes_again) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 400x300");
    xdo("mousemove 9 9");
    eventually(xdo("click 4") && accent_below(200, 200) > 0);
    eventually(picture_mean(seen(), RED, 0, 0, 1, 1) < 1);
    quit_window(molten);
}

Test(window, the_panel_grows_with_the_dots_per_inch) {
    static const char RESOURCES[] = "Xft.dpi: 192\n";
    Display *display = x_display();
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    (const unsigned char *)RESOURCES, sizeof RESOURCES - 1);
    XSync(display, False);
    const pid_t molten = open_window(STILL_VOLCANO " --size 800x300");
    xdo("key Tab");
    eventually(accent_below(2 * PANEL_LEFT + 20, 0) == 2 * SWITCH_TOP);
    quit_window(molten);
}

#endif
