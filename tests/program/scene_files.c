/* A scene file means the same however it was saved. */
#include "program.h"

TestSuite(scene_files, .init = enter_scratch, .fini = leave_scratch);

static const char LAMP[] = "[lamp]\npreset = original\nbounds_min = -0.5 0 -0.5\n\n[look]\npalette = #102030 #ffa000\n"
                           "framing = fill\n\n[blob 7]\nmass = 1.25\nanchored = true\n\n[events]\n"
                           "0.5 = poke 0.25 0.5\n0.5 = set look.liquid #aabbcc\n";

Test(scene_files, as_people_save_them) {
    static const char *const filters[] = {
        "sed '1s/^/\\xEF\\xBB\\xBF/'",
        "sed 's/$/\\r/'",
        "tr '\\n' '\\r'",
        "head -c -1",
        "sed 's/^/\\t  /; s/$/ \\t/'",
        "tr ' ' '\\t'",
        "sed 's/ = /=/'",
        "sed 's/ /\\xC2\\xA0/g'",
        "sed 's/\\[/[ /; s/]/ ]/'",
        "tr a-z A-Z",
        "sed 's/= \\(.*\\)/= \"\\1\"/'",
        "sed \"s/= \\(.*\\)/= '\\1' ; quoted/\"",
        "sed 's/$/ ; a note = [here]/'",
        "sed 's/$/ # a note/'",
        "sed 's/^$/#drag = 1\\n  ;caf\\xE9/'",
        "sed 's/1.25/+125e-2/; s/^0.5/.50/; s/true/yes/; s/30 #/30, #/'",
        "sed '/^preset/d; $a [lamp]\\npreset = original'",
    };
    write_text("clean.ini", LAMP);
    const char *shown = must("molten show clean.ini | tee expected");
    expect_text(shown, "\npalette = #102030 #ffa000\n");
    expect_text(shown, "\n[events]\n0.5 = poke 0.25 0.5\n0.5 = set look.liquid #aabbcc\n");
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        must("%s <clean.ini >saved.ini && ! cmp -s clean.ini saved.ini && molten show saved.ini | diff expected -",
             filters[i]);
    must("cat clean.ini | molten show /dev/stdin | diff expected -");
    must("cp clean.ini 'my lamp' && molten show 'my lamp' | diff expected -");
}

Test(scene_files, a_blobs_id_is_kept_whole_and_with_its_case) {
    must("long=$(printf 'w%%.0s' {1..126}); printf '[blob %%s]\\n' Wax wax ${long}1 ${long}2 'a.b c' 'zoë 🌋' >ids; "
         "{ echo '[lamp]'; sed 'a mass = 2' ids; } >a.ini; molten show a.ini | grep '^.blob' | diff ids -");
}

#define RENDER "molten render /dev/stdin --start 0.5 -o -" SMALL_GRID ON_THE_CPU

static void render_events(const char *events, const char *output) {
    must("printf '[volcano]\\npreset = plain\\ntimestep = 0.02\\n[events]\\n%s' | " RENDER ">%s", events, output);
}

Test(scene_files, events_run_by_their_step_and_then_in_file_order) {
    render_events("0.1 = reset\\n0.1 = erupt 0.3 0.5\\n0.2 = erupt 0.7 0.5", "sorted");
    render_events("0.2 = erupt 0.7 0.5\\n0.109 = reset\\n0.091 = erupt 0.3 0.5", "shuffled");
    render_events("0.1 = erupt 0.3 0.5\\n0.1 = reset\\n0.2 = erupt 0.7 0.5", "swapped");
    must("cmp sorted shuffled && ! cmp sorted swapped");
}

Test(scene_files, an_event_shows_once_its_step_is_complete_and_reset_undoes_it) {
    render_events("", "empty");
    render_events("0.5 = erupt 0.5 0.5", "too_late");
    render_events("0.48 = fault 0.1 0.1 0.9 0.9 0", "in_time");
    render_events("0.1 = erupt 0.5 0.5\\n0.3 = reset", "undone");
    must("cmp empty too_late && ! cmp empty in_time && cmp empty undone");
}
