/* A bad option, file or value gets one clear line and status 2. */
#include "program.h"

TestSuite(bad_input, .init = enter_scratch, .fini = leave_scratch);

typedef struct {
    const char *input, *cause;
} Case;

static void expect_refusal(const Run *run, const char *cause) {
    expect_complaint(run, 2, cause);
    cr_expect_str_empty(run->out);
}

Test(bad_input, on_the_command_line) {
    static const Case cases[] = {
        {"--colour", "unknown option '--colour'"},
        {"-z", "unknown option '-z'"},
        {"rendr lamp", "'rendr' is not a command"},
        {"show lamp volcano", "unexpected 'volcano'"},
        {"list lamp", "unexpected 'lamp'"},
        {"render lamp", "render needs -o FILE"},
        {"render lamp -o", "-o needs a value"},
        {"render lamp -o a.png --loop=yes", "--loop takes no value"},
        {"trace lamp --fps 30", "--fps does not apply to trace"},
        {"lamp -o a.png", "--output does not apply to a window"},
        {"show volcan", "the nearest is volcano"},
        {"show lamp:orignal", "the nearest is lamp:original"},
        {"show absent.ini", "cannot open absent.ini"},
        {"show .", "cannot read .: Is a directory"},
        {"bench --size 640", "--size must be WIDTHxHEIGHT"},
        {"bench --size 0x10", "--size must be WIDTHxHEIGHT"},
        {"bench --size 10x10x10", "--size must be WIDTHxHEIGHT"},
        {"bench --fps 0", "--fps must be a number from"},
        {"bench --fps 29,97", "not '29,97'"},
        {"bench --start -1", "--start must be a number from 0"},
        {"bench --duration nan", "not 'nan'"},
        {"bench --duration 5s", "not '5s'"},
        {"bench --duration 0", "holds no frame"},
        {"bench --speed ''", "--speed must be a number"},
        {"bench --threads 1.5", "--threads must be a whole number"},
        {"bench --backend vulkan", "must be auto|cpu|gl|gl-fragment"},
        {"bench --simd neon", "must be auto|portable|avx2|avx512"},
        {"trace --every 0", "--every must be a number"},
        {"trace lamp --fields out", "--fields is for the volcano"},
        {"term --events a.txt", "--events takes -"},
        {"show --seed 1.5", "seed must be a whole number"},
        {"show --set volcano.grid", "--set takes SECTION.KEY=VALUE"},
        {"show --set grid=64", "as in volcano.grid"},
        {"show --set volcano.presure=2", "the nearest is volcano.pressure"},
        {"show --set volcano.pressure=5", "from 0.3 to 4, not '5'"},
        {"show lamp --set lamp.drag=5000", "would make the step unstable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) expect_refusal(shell("molten %s", cases[i].input), cases[i].cause);
    cr_expect_str_empty(must("ls"));
}

static void expect_files_refused(const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_text("a.ini", cases[i].input);
        expect_refusal(shell("molten show a.ini"), cases[i].cause);
    }
}

Test(bad_input, in_a_files_structure) {
    static const Case cases[] = {
        {"", "a.ini:1: a scene file needs a [volcano] or a [lamp] section"},
        {"[volcnao]\ngrid = 64\n", "a.ini:1: a scene file needs a [volcano] or a [lamp] section"},
        {"grid = 64\n[volcano]\n", "a.ini:1: 'grid' stands before any section"},
        {"[volcano]\r\n\r\n[lamp]\r\n", "a.ini:3: a volcano has no section [lamp]"},
        {"[lamp]\n[loko]\n", "a.ini:2: a lamp has no section [loko]; it has [lamp], [controls]"},
        {"[volcano] grid = 64\n", "a.ini:1: a section's name stands alone"},
        {"[volcano\n", "a.ini:1: a section's name stands alone"},
        {"[volcano]\ngrid: 64\n", "a.ini:2: expected KEY = VALUE"},
        {"[volcano]\n= 64\n", "a.ini:2: expected KEY = VALUE"},
        {"[volcano]\ngird = 64\n", "a.ini:2: unknown setting 'volcano.gird'; the nearest is volcano.grid"},
        {"[volcano]\nbloom = 1\n", "the nearest is look.bloom"},
        {"[volcano]\ngrid = 64\n[look]\n[volcano]\nGRID = 64\n", "a.ini:5: volcano.GRID is set twice"},
        {"[lamp]\n[blob a]\n[blob a]\n", "a.ini:3: there is already a blob 'a'"},
        {"[lamp]\n[blob]\n", "a.ini:2: a blob needs an id"},
        {"[lamp]\n[blob zo\xEB]\n", "a.ini:2: a blob's id must be UTF-8"},
    };
    expect_files_refused(cases, COUNT_OF(cases));
    expect_refusal(shell("echo '[lamp]' | iconv -t UTF-16 >a.ini; molten show a.ini"), "a.ini:1: this is UTF-16");
}

Test(bad_input, in_a_files_values) {
    static const Case cases[] = {
        {"[volcano]\npressure = 1,5", "a.ini:2: volcano.pressure must be a number from 0.3 to 4, not '1,5'; write"},
        {"[volcano]\npressure = NaN", "not 'NaN'"},
        {"[volcano]\npressure = 1e999", "not '1e999'"},
        {"[volcano]\npressure = 0x2", "not '0x2'"},
        {"[volcano]\npressure = 2 3", "not '2 3'"},
        {"[volcano]\npressure =", "not ''"},
        {"[volcano]\ngrid = 64.5", "must be a whole number"},
        {"[volcano]\nsolver = jacoby", "must be one of: multigrid jacobi"},
        {"[volcano]\npreset = ocean", "must be one of: default"},
        {"[lamp]\nbounds_min = 0 0", "must be three numbers"},
        {"[lamp]\nround_wall = maybe", "must be true or false"},
        {"[lamp]\n[look]\nliquid = #fff", "a.ini:3: look.liquid must be a colour, #rrggbb"},
        {"[lamp]\n[look]\npalette = #ff0000", "must be 2 to 8 colours"},
        {"[lamp]\nbounds_max = -1 -1 -1", "a.ini: lamp.bounds_max must be above lamp.bounds_min"},
    };
    expect_files_refused(cases, COUNT_OF(cases));
}

Test(bad_input, in_a_files_events) {
    static const Case cases[] = {
        {"[volcano]\n[events]\n-1 = reset", "a.ini:3: an event's time must be"},
        {"[volcano]\n[events]\n0,5 = reset", "not '0,5'; write decimals with a point"},
        {"[volcano]\n[events]\n0:30 = reset", "a.ini:3: expected KEY = VALUE"},
        {"[volcano]\n[events]\n1 = explode", "unknown command 'explode'; the volcano takes erupt"},
        {"[volcano]\n[events]\n1 = erupt 0.5", "erupt takes X Y [STRENGTH]"},
        {"[volcano]\n[events]\n1 = erupt 0,5 0,5", "not '0,5'; write decimals with a point"},
        {"[volcano]\n[events]\n1 = erupt 320 200", "X must be from 0 to 1"},
        {"[volcano]\n[events]\n1 = reset now", "'now' is one too many"},
        {"[volcano]\n[events]\n1 = poke 0.5 0.5", "poke is not a command for the volcano"},
        {"[volcano]\n[events]\n1 = set volcano.seed 2", "cannot be set while running"},
        {"[lamp]\n[events]\n2 = set lamp.drag 5000", "the event at 2 s: lamp.drag"},
    };
    expect_files_refused(cases, COUNT_OF(cases));
}

Test(bad_input, is_never_obeyed_by_the_terminal) {
    static const Case cases[] = {
        {"[lamp]\n\033]0;title\a = 1", "'lamp.?]0;title?'"}, {"[lamp]\ndrag = \xC2\x9BJ", "not '??J'"},
        {"[lamp]\n[blob \033c]", "no control character"},    {"[lamp]\n[blob \xC2\x9BJ]", "no control character"},
        {"[lamp]\n[blob \xE0\x80\x9B]", "must be UTF-8"},
    };
    expect_files_refused(cases, COUNT_OF(cases));
    expect_refusal(shell("molten show $'a\\n\\e[2J%%n.ini'"), "cannot open a??[2J%n.ini");
}

Test(bad_input, is_quoted_in_whole_characters) {
    must("! molten show --set volcano.grid=x$(printf 'é%%.0s' {1..50}) 2>message && iconv -f UTF-8 -t UTF-16 message");
}
