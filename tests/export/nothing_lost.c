/* However a render ends, the earlier file stays whole and nothing is left lying about. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "clips.h"

static void with_earlier_files(void) {
    enter_scratch();
    signal(SIGINT, SIG_DFL); /* a shell that runs the tests in the background has it ignored */
    must("mkdir out && for name in a.{png,mp4,webm,mov,gif} 000000.png; do echo earlier >out/$name; done");
    must("cp -r out before");
    setenv("TMPDIR", "out", true);
}

TestSuite(nothing_lost, .init = with_earlier_files, .fini = leave_scratch);

static void expect_untouched(void) { must("diff -r before out"); }

/* Starts a render as a job with a process group of its own, and signals it once the condition holds. */
static const Run *stopped(const char *arguments, const char *condition, const char *kill) {
    return shell("set -m; " VOLCANO "%s & job=$!; set +m; trap 'kill -KILL -- -$job 2>/dev/null' EXIT; " AWAIT(
                     "%s") "kill %s$job; wait $job 2>/dev/null",
                 arguments, condition, kill);
}

#define HAS_WRITTEN(bytes) "[ $(awk '/^wchar/ {print $2}' /proc/$job/io) -gt " #bytes " ]"

Test(nothing_lost, ctrl_c) {
    for (const char *const *to = (const char *[]){"--duration 9999 -o out/a.mp4", "--duration 9999 -o out/a.gif", NULL};
         *to; to++)
        expect_complaint(stopped(*to, HAS_WRITTEN(2000000), "-INT -- -"), 1, "interrupted");
    expect_complaint(stopped("--start 99999 -o out/a.png", "ls -l /proc/$job/fd 2>&1 | grep -q /out/", "-TERM "), 1,
                     "interrupted");
    expect_untouched();
}

Test(nothing_lost, a_kill_leaves_no_litter) {
    cr_expect(stopped("--duration 9999 -o out/a.mov", HAS_WRITTEN(2000000), "-KILL -- -")->status == 128 + SIGKILL);
    expect_untouched();
}

Test(nothing_lost, an_interrupted_sequence_is_whole_frames_without_gaps) {
    expect_complaint(stopped("--threads 4 --duration 9999 -o new/", "[ -e new/000020.png ]", "-INT -- -"), 1,
                     "interrupted");
    must(VOLCANO "--duration $(ls -A new | awk 'END {print NR / 60}') -o whole/ && diff -r whole new");
}

Test(nothing_lost, a_stuck_reader_does_not_hold_up_an_interrupt) {
    must("mkfifo stuck");
    expect_complaint(stopped("--size 640x480 --duration 9999 -o - 1<>stuck", "read -t 0 <>stuck", "-TERM "), 1,
                     "interrupted");
    fake_ffmpeg("touch started; exec sleep 999");
    expect_complaint(stopped("--size 640x480 -o out/a.mp4", "[ -e started ]", "-TERM "), 1, "interrupted");
    expect_untouched();
}

/* A limit on the size of files fails a write just as a full disk does. */
Test(nothing_lost, no_room_for_the_last_byte) {
    for (const char *const *name = (const char *[]){"a.png", "a.mp4", "a.webm", "a.mov", "a.gif", NULL}; *name;
         name++) {
        const char *span = strstr(*name, "png") ? "" : "--duration 0.2";
        must(VOLCANO "--start 1 %s -o %s", span, *name);
        expect_complaint(
            shell("prlimit --fsize=$(($(stat -c %%s %s) - 1)) " VOLCANO "--start 1 %s -o out/%s", *name, span, *name),
            1, "File too large");
    }
    expect_untouched();
}

Test(nothing_lost, no_room_midway) {
    expect_complaint(shell("prlimit --fsize=999 " VOLCANO "--start 1 --duration 9999 -o out/a.mov"), 1,
                     "File too large");
    expect_complaint(shell("prlimit --fsize=199 " VOLCANO "--threads 4 --duration 9999 -o out/"), 1, "File too large");
    expect_complaint(shell(VOLCANO "--duration 9999 -o - >/dev/full"), 1, "No space left");
    write_sound("drum.wav", DRUM, 1);
    expect_complaint(shell("prlimit --fsize=191000 " VOLCANO "--audio drum.wav -o out/a.mp4"), 1, "File too large");
    expect_untouched();
}

Test(nothing_lost, a_failing_encoder) {
    static const char *const CASES[][3] = {
        {"echo '[vost @ 0x1] Unknown encoder' >&2; echo more >&2; exit 1", "9999", "out/a.mp4: Unknown encoder"},
        {"exit 3", "0.02", "exit status 3"},
        {"kill -KILL $$", "9999", "Killed"},
        {"exit 0", "9999", "stopped early"},
        {"cat /dev/fd/$(echo \"$*\" | sed 's/.*pipe:\\([0-9]*\\).*/\\1/') >/dev/null", "0.1", "empty"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        fake_ffmpeg(CASES[i][0]);
        expect_complaint(shell(AT_REST "--duration %s -o out/a.mp4", CASES[i][1]), 1, CASES[i][2]);
    }
    expect_untouched();
}

Test(nothing_lost, a_bad_path_fails_before_the_long_part) {
    expect_complaint(shell(VOLCANO "--start 1e7 -o absent/a.mp4"), 1, "absent/a.mp4: No such file");
    expect_complaint(shell(VOLCANO "--start 1e7 -o out/a.png/"), 1, "Not a directory");
    expect_complaint(shell("mkdir d.gif && " VOLCANO "--start 1e7 -o d.gif"), 1, "Is a directory");
    expect_complaint(shell(VOLCANO "--audio before/../out/a.mp4 -o out/a.mp4"), 2, "the sound's own file");
    expect_untouched();
}

Test(nothing_lost, a_replaced_file_keeps_its_mode_and_links) {
    must("chmod 600 out/a.mp4 && ln -s out/a.mp4 link.mp4");
    must("umask 027; " AT_REST "--duration 0.1 -o link.mp4 && " AT_REST "-o new.png && [ -L link.mp4 ]");
    cr_expect_str_eq(must("stat -c %%a out/a.mp4 new.png"), "600\n640\n");
    cr_expect_str_eq(probe("out/a.mp4", "v", "nb_read_frames"), "6");
}

Test(nothing_lost, names_stay_text) {
    write_sound("drum.wav", DRUM, 0.1);
    must(VOLCANO "--audio drum.wav -o plain.mp4 && " VOLCANO "--audio drum.wav -o plain/ && mkdir odd");
    static const char *const NAMES[] = {"-y", "pipe:1", "concat:a|b", "%03d%s%n", "it's \"so\" $(x);\n*"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        setenv("NAME", NAMES[i], true);
        must("cd odd && unset TMPDIR && cp ../drum.wav \"./$NAME\" && " VOLCANO "--audio \"$NAME\" -o \"$NAME.mp4\" && "
             "cmp \"./$NAME.mp4\" ../plain.mp4 && " VOLCANO "--duration 0.1 -o \"$NAME.d/\" && "
             "diff -r \"./$NAME.d\" ../plain && rm -r \"./$NAME\"{,.mp4,.d}");
        cr_expect_str_empty(must("ls -A odd"));
    }
}
