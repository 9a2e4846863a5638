/* Renders that take a while. */
#include <stdlib.h>
#include <string.h>

#include "clips.h"

TestSuite(long_jobs, .init = enter_scratch, .fini = leave_scratch);

/* Of the program or of ffmpeg, whichever is larger. */
static long peak_kilobytes(const char *path, int seconds) {
    return strtol(must("python3 -c 'import os, sys; _, status, usage = os.wait4(os.spawnvp(os.P_NOWAIT, \"molten\", "
                       "sys.argv[1:]), 0); print(usage.ru_maxrss); sys.exit(status != 0)' " VOLCANO
                       "--size 320x180 --fps 25 --duration %d -o %s",
                       seconds, path),
                  NULL, 10);
}

Test(long_jobs, memory_does_not_grow_with_length) {
    for (const char *const *path = (const char *[]){"a.gif", "a.mp4", "a.mov", "frames/", NULL}; *path; path++) {
        const long brief = peak_kilobytes(*path, 4), lengthy = peak_kilobytes(*path, 30); /* 150 MB more of frames */
        cr_expect(brief > 0 && lengthy < brief + 20000, "%s: %ld kB, then %ld kB", *path, brief, lengthy);
    }
}

Test(long_jobs, without_a_screen_show_off_writes_pictures_and_clips) {
    must("ln -s \"$(command -v molten)\" . && \"$SOURCE/tools/show-off\" ./molten >paths");
    cr_expect_str_eq(must("sed \"s|^$PWD/||\" paths"), "volcano.png\nlamp.png\nvolcano.mp4\nlamp.mp4\n");
    for (const char *const *path = (const char *[]){"volcano.png", "lamp.png", NULL}; *path; path++) {
        const Picture picture = picture_read(*path);
        cr_expect(picture_mean(picture, RED, 0.45, 0.3, 0.55, 0.7) > 30, "%s", *path);
        picture_free(picture);
    }
    cr_expect(strtod(probe("volcano.mp4", "v", "duration"), NULL) >= 5);
    cr_expect(strtod(probe("lamp.mp4", "v", "duration"), NULL) >= 5);
}

Test(long_jobs, show_off_prefers_a_window_and_then_the_terminal) {
    write_text("stand-in", "#!/bin/sh\necho \"molten $*\"\n");
    must("chmod +x stand-in");
    cr_expect_str_eq(must("DISPLAY=set \"$SOURCE/tools/show-off\" ./stand-in"), "molten \n");
    cr_expect_str_eq(must("script -qec '\"$SOURCE/tools/show-off\" ./stand-in' /dev/null"), "molten term\r\n");
    cr_expect(
        strstr(must("script -qec '\"$SOURCE/tools/show-off\" ./stand-in </dev/null' /dev/null"), "molten render"));
}
