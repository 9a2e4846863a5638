/* Each command and option does what the manual says. Live views and clips have tests of their own. */
#include <molten/molten.h>

#include "program.h"

TestSuite(commands, .init = enter_scratch, .fini = leave_scratch);

#define VOLCANO "molten render volcano" SMALL_GRID ON_THE_CPU "-o - "
#define LAMP "molten render lamp" ON_THE_CPU "-o - "

static void expect_same(const char *one, const char *other) {
    must("%s >a && %s >b && test -s a && cmp a b", one, other);
}
static void expect_different(const char *one, const char *other) { must("%s >a && %s >b && ! cmp a b", one, other); }

Test(commands, version_and_help) {
    expect_text(must("molten --version"), molten_version());
    expect_text(must("molten --help"), "molten render SCENE -o FILE");
    expect_same("molten -h", "molten help");
    expect_same("molten -h", "molten render --help");
}

Test(commands, the_manuals_name_every_option_and_command) {
    must("molten --help | awk '/^  --/ { print $1 } /^  molten [a-z]/ { print $2 }' >names; test $(wc -l <names) -gt "
         "30");
    cr_expect_str_empty(must("for page in data/molten.6 docs/usage.md; do tr -d '\\\\' <\"$SOURCE/$page\" >page; "
                             "while read -r name; do grep -qwe $name page || echo $page $name; done <names; done"));
}

static const char *completions(const char *line) {
    return must("compopt() { :; }; . \"$SOURCE/data/molten.bash\"; COMP_WORDBREAKS=' =:' COMP_LINE='%s'; "
                "COMP_POINT=${#COMP_LINE}; _molten molten; echo -n \"${COMPREPLY[*]}\"",
                line);
}

Test(commands, bash_completes_them) {
    cr_expect_str_eq(completions("molten ren"), "render");
    cr_expect_str_eq(completions("molten render ren"), "");
    cr_expect_str_eq(completions("molten render --loop volcano:or"), "original");
    cr_expect_str_eq(completions("molten --ba"), "--backend");
    cr_expect_str_eq(completions("molten --backend g"), "gl gl-fragment");
    cr_expect_str_eq(completions("molten --backend=c"), "cpu");
    cr_expect_str_eq(completions("molten --set volcano.vort"), "volcano.vorticity=");
    cr_expect_str_eq(completions("molten render -o lam"), "");
}

Test(commands, every_listed_preset_shows_as_a_file_that_reads_back_the_same) {
    expect_text(must("molten list"), "lamp:original");
    must("for preset in $(molten list | cut -d' ' -f1); do "
         "molten show $preset >a.ini && molten show a.ini | cmp - a.ini || exit; done");
    expect_same("molten show lamp", "molten show LAMP:Default");
    expect_same("molten show lamp", "molten show --scene lamp");
}

Test(commands, a_shown_file_is_complete_without_its_preset) {
    must("molten show volcano:lake" SMALL_GRID "--seed 7 | grep -v ^preset >a.ini");
    expect_same("molten render a.ini -o - --start 0.2" ON_THE_CPU,
                "molten render volcano:lake --seed 7 -o - --start 0.2" SMALL_GRID ON_THE_CPU);
}

Test(commands, set_overrides_the_file_and_the_last_one_wins) {
    write_text("a.ini", "[volcano]\npressure = 2\nseed = 5\n");
    const char *shown = must("molten show a.ini --set volcano.pressure=3 --set=Volcano.Pressure=3.5 --seed 9");
    expect_text(shown, "0.3 to 4)\npressure = 3.5\n");
    expect_text(shown, "\nseed = 9\n");
}

Test(commands, the_seed_is_fixed_unless_given) {
    expect_same(VOLCANO, VOLCANO);
    expect_different(VOLCANO, VOLCANO "--seed 2");
    expect_different(LAMP, LAMP "--seed 2");
}

Test(commands, any_number_of_threads_gives_the_same_bytes) {
    must("for threads in 1 2 7; do " VOLCANO "--start 0.3 --threads $threads >v$threads && " LAMP
         "--threads $threads >l$threads || exit; done; cmp v1 v2 && cmp v1 v7 && cmp l1 l2 && cmp l1 l7");
}

Test(commands, any_frame_rate_gives_the_same_bytes_in_the_frames_shared) {
    static const char *const renders[] = {VOLCANO, LAMP};
    static const int rates[] = {6, 30, 144};
    for (size_t scene = 0; scene < COUNT_OF(renders); scene++) {
        must("%s --start 0.5 >still", renders[scene]);
        for (size_t i = 0; i < COUNT_OF(rates); i++)
            must("%s --fps %d --duration 0.7 >all && cmp -n $((160 * 90 * 4)) still all 0 $((160 * 90 * 4 * %d))",
                 renders[scene], rates[i], rates[i] / 2);
    }
}

Test(commands, there_are_duration_times_fps_frames_and_speed_spaces_them) {
    cr_expect_str_eq(must(LAMP "--duration 0.5 --fps 10 | wc -c"), "288000\n");
    expect_same(LAMP "--duration 1 --fps 2 --speed 4", LAMP "--duration 4 --fps 0.5");
}

Test(commands, the_size_follows_the_scenes_aspect) {
    cr_expect_str_eq(must("molten render volcano:plain --backend cpu --set volcano.aspect=0.5 -o - | wc -c"),
                     "2332800\n");
}

static Picture five_seconds_in(const char *options) {
    must("molten render volcano --start 5 -o out.png --size 160x90" SMALL_GRID "%s", options);
    const Picture picture = picture_read("out.png");
    cr_assert(picture.width == 160 && picture.height == 90);
    return picture;
}

/* The flow is chaotic, so by then two back ends share only their character. */
static void expect_lava(const char *options) {
    const Picture picture = five_seconds_in(options);
    const double red = picture_mean(picture, RED, 0, 0, 1, 1), blue = picture_mean(picture, BLUE, 0, 0, 1, 1);
    cr_expect(red > 30 && red < 230 && red > 1.5 * blue, "%s: red %g, blue %g", options, red, blue);
    picture_free(picture);
}

Test(commands, render_on_auto) { expect_lava("--backend auto"); }
Test(commands, render_on_the_cpu) { expect_lava("--backend cpu --simd portable"); }
Test(commands, render_on_gl) { expect_lava("--backend gl"); }
Test(commands, render_on_gl_fragment) { expect_lava("--backend gl-fragment"); }

Test(commands, bench_names_its_times_back_end_and_device) {
    must("molten bench volcano --duration 0.1 --threads 3 --simd portable" SMALL_GRID ON_THE_CPU "| grep -Ex "
         "'step_ms=[0-9.]+ frame_ms=[0-9.]+ size=160x90 backend=cpu device=\"portable SIMD, 3 threads\"'");
    expect_text(must("molten bench volcano:plain --duration 0.02 --size 16x9 --backend gl-fragment" SMALL_GRID),
                "backend=gl-fragment device=\"");
}

Test(commands, a_failure_while_running_is_status_1) {
    expect_complaint(shell("molten list >/dev/full"), 1, "cannot write to standard output");
    expect_complaint(shell("molten trace lamp --backend cpu >/dev/full"), 1, "cannot write to standard output");
    expect_complaint(shell("__EGL_VENDOR_LIBRARY_FILENAMES=none molten trace lamp --backend gl"), 1,
                     "try --backend cpu");
}
