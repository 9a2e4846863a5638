/* --loop: the step from a clip's last frame to its first is an ordinary one. */
#include <math.h>

#include "clips.h"

TestSuite(loops, .init = enter_scratch, .fini = leave_scratch);

#define SCRIPTED "molten render scene.ini" COARSE SMALL "--fps 20 --duration 3 "

/* That step, as a multiple of the largest between any other two frames. */
static double seam_of(const char *render) {
    must("%s -o - >raw", render);
    const Picture clip = frames_read("raw");
    const int last = frames_count(clip) - 1;
    double largest = 0;
    for (int i = 0; i < last; i++)
        largest = fmax(largest, picture_distance(frames_at(clip, i), frames_at(clip, i + 1)));
    const double seam = picture_distance(frames_at(clip, last), frames_at(clip, 0));
    picture_free(clip);
    cr_expect(seam > 0, "the first frame comes twice: %s", render);
    return seam / largest;
}

static void expect_closed_only_by_the_option(const char *render) {
    char looping[512];
    snprintf(looping, sizeof looping, "%s --loop", render);
    const double open = seam_of(render), closed = seam_of(looping);
    /* An ordinary step may happen to be the largest, by a little. */
    cr_expect(open > 2 && closed < 1.2, "%s: %g, and %g as a loop", render, open, closed);
}

Test(loops, a_lamp_closes) {
    expect_closed_only_by_the_option(LAMP "--start 40 --fps 10 --duration 10");
    expect_closed_only_by_the_option(LAMP "--start 40 --fps 25 --duration 4 --speed 3 --transparent");
}

Test(loops, a_volcano_closes) {
    write_text("scene.ini", "[volcano]\nwarm_up = 2\n[events]\n1 = erupt 0.5 0.5\n");
    expect_closed_only_by_the_option(SCRIPTED);
    expect_closed_only_by_the_option(SCRIPTED "--start 0.517 --speed 0.5 --fps 15 --transparent");
}

Test(loops, a_setting_that_events_leave_changed_is_refused) {
    write_text("scene.ini", "[volcano]\nwarm_up = 1\n[look]\nexposure = 1\n[events]\n"
                            "4 = set look.exposure 1.0\n3.5 = set look.exposure 2\n");
    expect_complaint(shell(SCRIPTED "--loop --start 0.8 -o a.mp4"), 2, "leaves look.exposure at 2");
    expect_complaint(shell(SCRIPTED "--loop --start 3.7 -o a.mp4"), 2, "leaves look.exposure at 1");
    cr_expect_str_eq(must("ls -A"), "scene.ini\n");
    must("for start in 0.5 2 4.1; do " SCRIPTED "--loop --start $start -o - >/dev/null || exit; done");
}
