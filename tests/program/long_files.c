/* The longest scene files. Work that grew faster than their length would never end. */
#include "program.h"

TestSuite(long_files, .init = enter_scratch, .fini = leave_scratch);

Test(long_files, a_day_of_dragging_at_60_hz_loads_in_any_order) {
    must("{ printf '[volcano]\\npreset = plain\\n[events]\\n'; "
         "seq -f '%%.4f = fault 0.25 0.5 0.26 0.51 0.0167' 86400 -0.0166667 0; } >day.ini");
    cr_expect_str_eq(must("grep -c fault day.ini"), "5183990\n");
    must("molten trace day.ini --duration 0.1 --every 0.1" SMALL_GRID ON_THE_CPU "| awk -F, 'END { exit !($2 > 0) }'");
}

Test(long_files, one_event_too_many) {
    expect_complaint(shell("molten show <(printf '[lamp]\\n[events]\\n'; yes 1=reset | head -n 8000001)"), 2,
                     ":8000003: a scene holds at most 8000000 events");
}

Test(long_files, an_endless_pipe) { expect_complaint(shell("molten show <(yes '; more')"), 2, "at most 512 MB"); }
