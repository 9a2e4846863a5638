/* The stated limits can be reached, and are refused beyond that before anything is made. */
#include "program.h"

TestSuite(limits, .init = enter_scratch, .fini = leave_scratch);

Test(limits, of_grids_sizes_and_time) {
    must("molten show --set volcano.grid=4096 --set volcano.dye_grid=8192 --set volcano.aspect=2");
    must("molten render volcano:plain --backend cpu --size 16384x1 -o - >/dev/null" SMALL_GRID);
    static const char *const cases[][2] = {
        {"--set volcano.grid=4097", "from 8 to 4096"},
        {"--set volcano.dye_grid=8193", "from 8 to 8192"},
        {"--set volcano.dye_grid=8192 --set volcano.aspect=2.1", "more than 16384 cells on the long side"},
        {"--size 16385x1", "each from 1 to 16384"},
        {"--size 99999999999999999999x1", "each from 1 to 16384"},
        {"--threads 257", "from 1 to 256"},
        {"--start 99999999 --duration 2", "past 100000000 s"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_complaint(shell("molten trace --fields out %s", cases[i][0]), 2, cases[i][1]);
    cr_expect_str_empty(must("ls"));
}

Test(limits, of_blobs) {
    must("{ echo '[lamp]'; seq -f '[blob %%g]' 80; } >a.ini; molten render a.ini -o a.png" ON_THE_CPU);
    expect_complaint(shell("echo '[blob 81]' >>a.ini; molten show a.ini"), 2,
                     "a.ini:82: a lamp holds at most 80 blobs");
    expect_complaint(shell("molten show lamp --set lamp.blobs=65"), 2, "from 1 to 64");
    expect_complaint(shell("printf '[lamp]\\n[blob %%0128d]' 0 | molten show /dev/stdin"), 2, "id of 1 to 127 bytes");
}

Test(limits, of_lines_and_files) {
    expect_text(must("printf '[lamp]\\nblobs = %%04086d' 17 | molten show /dev/stdin"), "\nblobs = 17\n");
    expect_complaint(shell("printf '[lamp]\\nblobs = %%04087d' 17 | molten show /dev/stdin"), 2,
                     ":2: the line is longer than 4094 bytes");
    expect_complaint(shell("truncate -s 513M a.ini; molten show a.ini"), 2, "at most 512 MB");
    expect_complaint(shell("molten show /dev/zero"), 2, "not text");
}
