/* A slice of a clip is the same bytes as those frames of the whole. */
#include "clips.h"

TestSuite(slices, .init = enter_scratch, .fini = leave_scratch);

/* Three slices of 0.7 s, whose starts are not exact in binary, on other numbers of threads. */
static void expect_slices_match(const char *render, double speed) {
    must("%s --speed %g --duration 2.1 -o - >whole", render, speed);
    must("rm -f parts");
    for (int i = 0; i < 3; i++)
        must("%s --speed %g --start %g --duration 0.7 --threads %d -o - >>parts", render, speed, 0.7 * i * speed,
             i + 1);
    must("cmp whole parts");
    const Picture whole = frames_read("whole");
    cr_expect(picture_distance(frames_at(whole, 0), frames_at(whole, frames_count(whole) - 1)) > 0);
    picture_free(whole);
}

Test(slices, of_the_volcano) {
    expect_slices_match(VOLCANO "--fps 30", 1);
    expect_slices_match(VOLCANO "--fps 10", 0.3);
}

Test(slices, of_the_lamp) { expect_slices_match(LAMP "--fps 50", 3); }

Test(slices, with_sound) {
    write_sound("drum.mp3", DRUM, 1.8);
    expect_slices_match(AT_REST "--fps 30 --audio drum.mp3", 1.5);
    expect_slices_match(LAMP "--fps 10 --audio drum.mp3", 1);
}

Test(slices, numbers_count_from_time_zero) {
    must(VOLCANO "--fps 30 --duration 0.5 -o whole/ && " VOLCANO "--fps 30 --start 0.333333 --duration 0.1 -o part/");
    cr_expect_str_eq(must("ls -A part"), "000010.png\n000011.png\n000012.png\n");
    must("for frame in $(ls part); do cmp {whole,part}/$frame || exit; done");
    cr_expect_str_eq(must(AT_REST "--fps 10 --speed 2 --start 1 -o fast/ && ls fast"), "000005.png\n");
}

/* Runs the very command that the documentation gives, with the scene made small. */
Test(slices, the_gnu_parallel_recipe) {
    write_text("scene.ini", "[volcano]\npreset = original\ngrid = 16\ndye_grid = 16\n");
    must("grep '^parallel molten' \"$SOURCE/docs/clips.md\" | sed 's/--size [0-9x]*/" SMALL "--fps 2/' >recipe");
    must("HOME=$PWD bash recipe");
    must("molten render scene.ini" SMALL "--fps 2 --duration 60 -o whole/ && diff -r whole frames");
    cr_expect(count_lines(must("ls frames")) == 120);
}
