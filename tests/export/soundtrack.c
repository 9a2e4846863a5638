/* --audio in molten render. */
#include <math.h>
#include <stdlib.h>

#include "clips.h"

TestSuite(soundtrack, .init = enter_scratch, .fini = leave_scratch);

/* When the clip's sound first gets loud, by the timestamps that a player follows. */
static double first_sound(const char *path) {
    return strtod(must("ffmpeg -copyts -i %s -vn -af silencedetect=n=0.2:d=0.1 -f null - 2>&1 | "
                       "sed -n 's/.*silence_end: \\([0-9.]*\\).*/\\1/p'",
                       path),
                  NULL);
}

static int first_change(Picture frames) {
    int index = 1;
    while (picture_distance(frames_at(frames, index), frames_at(frames, 0)) == 0) index++;
    return index;
}

Test(soundtrack, a_beat_is_seen_when_it_is_heard) {
    write_sound("drum.wav", DRUM, 0.9);
    for (const char *const *path = (const char *[]){"a.mp4", "a.webm", "a.mov", NULL}; *path; path++) {
        must(AT_REST "--audio drum.wav --start 0.2 --duration 0.6 -o %s", *path);
        const double heard = first_sound(*path) - strtod(probe(*path, "v", "start_time"), NULL);
        cr_expect(fabs(heard - 0.3) < 0.008, "%s: heard at %g s", *path, heard);
    }
    must(AT_REST "--audio drum.wav --start 0.2 --duration 0.6 -o - >raw");
    const Picture frames = frames_read("raw");
    cr_expect(first_change(frames) == 19, "frame 18 shows the beat's instant, and frame %d its first step",
              first_change(frames));
    picture_free(frames);
}

Test(soundtrack, sets_the_length_unless_a_duration_does) {
    write_sound("drum.wav", DRUM, 0.8);
    static const char *const CASES[][2] = {{"", "0.800000"},
                                           {"--start 0.6 --speed 2", "0.500000"},
                                           {"--duration 0.3", "0.300000"},
                                           {"--duration 1.5", "1.500000"},
                                           {"--start 2 --duration 0.4", "0.400000"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        must(AT_REST "--fps 10 --audio drum.wav %s -o a.mov", CASES[i][0]);
        cr_expect_str_eq(probe("a.mov", "v", "duration"), CASES[i][1], "%s", CASES[i][0]);
        cr_expect_str_eq(probe("a.mov", "a", "duration"), CASES[i][1], "%s", CASES[i][0]);
    }
    expect_complaint(shell(AT_REST "--audio drum.wav --start 2 -o a.mov"), 2, "before --start");
}

Test(soundtrack, a_pipe_and_the_frame_rate_make_no_difference) {
    write_sound("drum.wav", DRUM, 1.5);
    must(AT_REST "--audio drum.wav --fps 144 --duration 1.1 -o fast/ && " AT_REST "--start 1 -o silent.png");
    must("cat drum.wav | " AT_REST "--audio - --fps 3 -o slow/ && " AT_REST
         "--audio - --start 1 -o still.png <drum.wav");
    must("cmp fast/000144.png slow/000003.png && cmp still.png slow/000003.png && ! cmp -s still.png silent.png");
}

Test(soundtrack, an_endless_stream_is_read_as_far_as_the_clip_goes) {
    must(AT_REST "--duration 0.1 --audio - -o a.gif < <(ffmpeg -v quiet -f lavfi -i sine -f wav -)");
}

Test(soundtrack, silence_changes_nothing) {
    write_sound("silence.wav", "0", 0.5);
    must(VOLCANO "--duration 1 -o - >plain && " VOLCANO "--duration 1 --audio silence.wav -o - | cmp - plain");
}

Test(soundtrack, what_is_not_sound_is_refused) {
    write_text("notes.wav", "not a sound\n");
    expect_complaint(shell(AT_REST "--audio absent.wav -o a.mp4"), 2, "absent.wav: No such file");
    expect_complaint(shell(AT_REST "--audio notes.wav -o a.mp4"), 2, "notes.wav: Invalid data");
    expect_complaint(shell(AT_REST "--audio - -o a.mp4"), 2, "cannot read sound from standard input");
    expect_complaint(shell(AT_REST "-o a.png && " AT_REST "--audio a.png -o a.mp4"), 2, "cannot read sound from a.png");
    cr_expect_str_eq(must("ls -A"), "a.png\nnotes.wav\n");
}
