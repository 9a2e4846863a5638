/* --record, --events and --audio in the window. */
#include <signal.h>

#include "live/display.h"

TestSuite(scripts, .init = start_display, .fini = end_session);

#define RECORDED_END "$(sed -n 's/^# The run ended at \\(.*\\) s.$/\\1/p' run.ini)"

/* At one frame a second not even a loaded machine lowers the resolution, which would change the pixels. */
static void replay(const char *scene, const char *backend) {
    write_text("scene.ini", scene);
    const pid_t molten =
        open_window("scene.ini --size 200x150 --fps 1 --start 0.5 --record run.ini --backend %s", backend);
    xdo("mousemove 50 50 click 1 click 4 mousedown 1 mousemove 150 100 mouseup 1 windowsize --sync $WINDOW 160 160");
    xdo("key space p");
    for (int tries = 1;; tries++) { /* until the resize has been drawn */
        eventually_shell("grep 'saved .*%03d.png' log", tries);
        if (shell("od -An -tu1 -j19 -N1 *-%03d.png | grep -w 160", tries)->status == 0) break;
        xdo("key p");
    }
    must("rm *.png");
    xdo("key period Up mousemove 80 80 click 1 key period period period p");
    quit_window(molten);
    must("mv *-001.png live.png && grep -E '= set (volcano|lamp).aspect 1$' run.ini");
    must("molten render run.ini --size 160x160 --backend %s --start " RECORDED_END " -o again.png", backend);
    must("molten render run.ini --size 640x640 --backend cpu --start " RECORDED_END " -o large.png");
    const Picture live = picture_read("live.png"), again = picture_read("again.png"), large = picture_read("large.png");
    const Picture shrunk = picture_shrunk(large, 4);
    cr_expect(picture_mean(live, RED, 0, 0, 1, 1) > 5);
    cr_expect(picture_distance(live, again) == 0, "%g", picture_distance(live, again));
    cr_expect(picture_psnr(live, shrunk) > 25, "%g", picture_psnr(live, shrunk));
    picture_free(live), picture_free(again), picture_free(large), picture_free(shrunk);
}

static const char VOLCANO[] = "[volcano]\npreset = original\nwarm_up = 0.2\ngrid = 32\ndye_grid = 64\n"
                              "[events]\n0.2 = erupt 0.8 0.2\n0.5 = set volcano.pressure 2\n";

Test(scripts, a_recorded_volcano_renders_the_same_frame) { replay(VOLCANO, "cpu"); }
Test(scripts, so_does_one_on_gl) { replay(VOLCANO, on_gl()); }
Test(scripts, a_recorded_lamp_renders_the_same_frame) { replay("[lamp]\n", "cpu"); }

Test(scripts, a_recording_is_saved_on_a_signal_and_holds_one_scene) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 100x100 --record run.ini");
    xdo("key Up l");
    eventually_shell("grep 'a recording cannot hold' log");
    kill(molten, SIGTERM);
    cr_expect(finish(molten) == 0);
    must("molten show run.ini | grep '= set volcano.pressure 1.2'");
}

Test(scripts, a_recording_outlives_its_window_and_its_display) {
    pid_t molten = open_window(STILL_VOLCANO " --size 100x100 --record one.ini");
    xdo("windowclose $WINDOW");
    cr_expect(finish(molten) == 0);
    molten = open_window(STILL_VOLCANO " --size 100x100 --record two.ini");
    xdo("key Up");
    eventually_titled(".*pressure 1.2");
    xdo("windowkill $WINDOW");
    finish(molten);
    must("molten show one.ini && grep 'set volcano.pressure' two.ini && ! ls .molten-*");
}

Test(scripts, commands_are_obeyed_and_bad_lines_skipped) {
    must("{ printf 'erupt 0.25 0.25\\r\\n\\n# note\\nexplode\\n%%9000s x\\nerupt 2 0\\n\\033[31m\\nerupt 0.75 0.25'; } "
         ">lines");
    const pid_t molten = open_window(STILL_VOLCANO " --size 400x300 --backend cpu --events - <lines");
    eventually(seen_at(RED, 0.25, 0.25) > LAVA && seen_at(RED, 0.75, 0.25) > LAVA);
    quit_window(molten);
    cr_expect(count_lines(must("cat log")) == 4);
    must(
        "grep \":4: unknown command 'explode'\" log && grep ':5: the line is too long' log && grep ':6: erupt: X' log");
    must("! grep $'\\033' log");
}

Test(scripts, a_flood_leaves_the_window_working) {
    static const char *const floods[] = {"yes $'reset\\nnonsense'", "cat /dev/zero"};
    for (int i = 0; i < 2; i++) {
        const time_t began = time(NULL);
        const pid_t molten = open_window(STILL_VOLCANO " --size 100x100 --backend cpu --events - < <(%s)", floods[i]);
        xdo("key Up");
        eventually_titled(".*pressure 1.2");
        quit_window(molten);
        cr_expect(count_lines(must("cat log")) <= 12 + 2 * (time(NULL) - began + 1));
    }
}

Test(scripts, what_loudness_adds_is_not_turned_saved_or_shelved) {
    const pid_t molten = open_window(STILL_VOLCANO " --size 200x600 --backend cpu --audio - "
                                                   "< <(ffmpeg -v quiet -f lavfi -i 'aevalsrc=sin(400*t)' -f wav -)");
    eventually(picture_mean(seen(), RED, 0, 0, 1, 0.8) > 0.2);
    static const char *const KEYS[] = {"Down", "s", "l l Down"};
    for (int i = 0; i < 3; i++) {
        xdo("key %s", KEYS[i]);
        eventually_titled("Molten: volcano, pressure [2-4].*");
    }
    xdo("key s");
    quit_window(molten);
    cr_expect_str_eq(must("grep -h '^pressure =' volcano-00[12].ini"), "pressure = 0.8\npressure = 0.6\n");
}

Test(scripts, sound_from_a_pipe_erupts_and_its_end_leaves_the_scene_running) {
    must("ffmpeg -v error -f lavfi -i 'aevalsrc=sin(400*t)*exp(-12*mod(t+0.2\\,0.4)):d=1.5' beats.wav");
    const pid_t molten = open_window(STILL_VOLCANO " --size 200x600 --backend cpu --audio - < <(cat beats.wav)");
    eventually(picture_mean(seen(), RED, 0, 0, 1, 0.8) > 2);
    eventually_shell("! pgrep -P %d ffmpeg", molten);
    xdo("key r mousemove 100 60 click 1");
    eventually(seen_at(RED, 0.5, 0.1) > LAVA);
    quit_window(molten);
    cr_expect_str_empty(must("cat log"));
}
