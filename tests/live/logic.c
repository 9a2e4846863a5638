/* The parts of a live view that need no display: its clock, its resolution, and the terminal's codes. */
#include <math.h>
#include <string.h>

#include "live/cells.h"
#include "live/keys.h"
#include "live/metronome.h"
#include "live/tty_input.h"
#include "scene/pace.h"
#include "support/scenes.h"

#define SMALL_VOLCANO "volcano:original; volcano.grid=32; volcano.dye_grid=32; 0.3=erupt 0.5 0.5"

/* ---- The clock ---- */

/* Wakes a little late, by a different amount each time, as a real sleep does. */
static double wake(const Metronome *metronome, int beat, double fps) {
    return metronome->due + 0.3 / fmax(fps, 20) * fmod(beat * 0.618, 1);
}

Test(metronome, any_frame_rate_keeps_its_cap_and_gives_the_same_lava) {
    static const double rates[] = {60, 0.5, 7, 30, 144, 240};
    const double seconds = 2;
    double energy = 0;
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        molten_scene *scene = scene_on(ON_CPU, 32, 32, SMALL_VOLCANO);
        Metronome metronome = {0};
        int frames = 0;
        for (int count = 0; metronome.due < seconds + 1e-9; count++) {
            const Beat beat = metronome_beat(&metronome, wake(&metronome, count, rates[i]), rates[i], false);
            OK(molten_advance(scene, beat.elapsed, &error));
            frames += beat.frame;
        }
        cr_expect(frames == 1 + (int)(seconds * rates[i]), "%d frames at %g fps", frames, rates[i]);
        if (i == 0) energy = flow_of(scene).kinetic_energy;
        cr_expect(energy > 0 && flow_of(scene).kinetic_energy == energy, "at %g fps", rates[i]);
        molten_destroy(&scene);
    }
}

Test(metronome, it_follows_a_display_that_is_off_its_stated_rate) {
    const double period = 1 / 60.4;
    Metronome metronome = {0};
    double now = 0, moved = 0;
    int uneven = 0;
    for (int frame = 1; frame <= 6000; frame++) {
        const Beat beat = metronome_beat(&metronome, now, 60, true);
        moved += beat.elapsed;
        uneven += beat.elapsed != beat.length;
        now = fmax(frame * period, metronome.due);
        cr_assert(now < (frame + 0.5) * period, "frame %d would miss the display", frame);
    }
    cr_expect(fabs(moved - now) < 2 * period && uneven < 120);
}

Test(metronome, an_hours_sleep_is_one_ordinary_frame) {
    molten_scene *scene = scene_on(ON_CPU, 32, 32, SMALL_VOLCANO);
    run_to(scene, 1);
    const Picture before = picture_of(scene);
    Metronome metronome = {0};
    metronome_beat(&metronome, 0, 60, false);
    OK(molten_advance(scene, metronome_beat(&metronome, 3600, 60, false).elapsed, &error));
    const Picture after = picture_of(scene);
    cr_expect(molten_describe(scene).steps <= 60 + 8 && metronome.due > 3600);
    cr_expect(fabs(picture_mean(after, RED, 0, 0, 1, 1) - picture_mean(before, RED, 0, 0, 1, 1)) < 20);
    picture_free(before), picture_free(after);
    molten_destroy(&scene);
}

/* ---- The pointer ---- */

static Fields dragged_in(int moves) {
    molten_scene *scene =
        scene_on(ON_CPU, 64, 64, "volcano:plain; volcano.grid=64; volcano.dye_grid=64; volcano.thrust=0");
    molten_pointer pointer = {0};
    molten_press(scene, &pointer, 0.1, 0.5, 0);
    for (int i = 1; i <= moves; i++) molten_drag(scene, &pointer, 0.1 + 0.8 * i / moves, 0.5, 0.04 * i / moves);
    molten_release(scene, &pointer, 0.9, 0.5, 0.04);
    run_to(scene, 0.2);
    const Fields fields = fields_of(scene);
    molten_destroy(&scene);
    return fields;
}

Test(pointer, a_fast_drag_is_one_stroke_however_many_events_bring_it) {
    const Fields few = dragged_in(1), many = dragged_in(200);
    const float middle = few.temperature[32 * 64 + 32];
    cr_assert(middle > 0.1f);
    for (int cell = 32 * 64 + 12; cell < 32 * 64 + 52; cell++) {
        cr_expect(few.temperature[cell] > 0.5f * middle);
        cr_expect(fabsf(many.temperature[cell] - few.temperature[cell]) < 0.1f * middle, "%g, not %g",
                  many.temperature[cell], few.temperature[cell]);
    }
    fields_free(few), fields_free(many);
}

/* ---- The resolution ---- */

static const double BUDGET = 1.0 / 60;

/* A machine that takes `load` budgets for a full frame, a tenth of it whatever the resolution. Returns the share of the
 * time that went on late frames. */
static double late_share(Pace *pace, double load, double seconds, bool vsync) {
    double late = 0;
    for (double now = 0; now < seconds;) {
        const double work = load * (0.1 + 0.9 * pow(pace_detail(pace), 2)), took = BUDGET * (vsync ? ceil(work) : work);
        pace_note_frame(pace, took, BUDGET);
        now += fmax(took, BUDGET);
        late += took > 1.1 * BUDGET ? took : 0;
    }
    return late / seconds;
}

Test(pace, a_slow_machine_settles_and_a_freed_one_recovers) {
    for (int vsync = 0; vsync <= 1; vsync++)
        for (int half_loads = 3; half_loads <= 10; half_loads++) {
            const double load = half_loads / 2.0;
            Pace pace = {0};
            late_share(&pace, load, 3, vsync);
            cr_expect(late_share(&pace, load, 1, vsync) == 0, "load %g is still late", load);
            cr_expect(late_share(&pace, load, 600, vsync) < 0.01, "load %g keeps stuttering", load);
            cr_expect(load * (0.1 + 0.9 * pow(pace_detail(&pace), 2)) > 0.6, "load %g gave up too much", load);
            late_share(&pace, 0.3, vsync ? 240 : 10, vsync);
            cr_expect(pace_detail(&pace) == 1, "load %g did not recover", load);
        }
}

Test(pace, an_infinite_budget_restores_full_detail) {
    Pace pace = {0};
    late_share(&pace, 4, 3, false);
    cr_assert(pace_detail(&pace) < 1);
    cr_expect(pace_note_frame(&pace, 0, INFINITY) && pace_detail(&pace) == 1);
}

Test(pace, hiccups_change_nothing) {
    Pace pace = {0};
    for (int frame = 0; frame < 600; frame++) cr_assert(!pace_note_frame(&pace, frame % 60 ? BUDGET : 5, BUDGET));
}

Test(pace, a_lower_resolution_keeps_the_motion_and_the_picture) {
    const char *text = "volcano:original; volcano.grid=32; volcano.dye_grid=128; 0=erupt 0.5 0.5";
    molten_scene *full = scene_on(ON_CPU, 128, 128, text), *slow = scene_on(ON_CPU, 128, 128, text);
    run_to(slow, 0.2);
    for (int frame = 0; frame < 8; frame++) OK(molten_pace(slow, 1, BUDGET, &error));
    cr_assert(molten_describe(slow).detail <= 0.75);
    run_to(full, 0.5), run_to(slow, 0.5);
    const Picture sharp = picture_of(full), soft = picture_of(slow);
    cr_expect(flow_of(full).kinetic_energy == flow_of(slow).kinetic_energy);
    cr_expect(picture_psnr(sharp, soft) > 25 && picture_distance(sharp, soft) > 0);
    picture_free(sharp), picture_free(soft);
    molten_destroy(&full), molten_destroy(&slow);
}

/* ---- The terminal's codes ---- */

static const char *encoded(Cells *cells) {
    cells->codes[cells_encode(cells)] = '\0';
    return cells->codes;
}

Test(cells, only_what_changed_is_sent) {
    Cells cells = {.true_colour = true};
    cr_assert(cells_reset(&cells, 3, 1) == DONE);
    cells.wanted[0] = (Cell){0xFF0000, 0x0000FF}, cells.wanted[1] = (Cell){CLEAR, 0xFF0000},
    cells.wanted[2] = (Cell){CLEAR, CLEAR};
    cr_expect_str_eq(encoded(&cells), "\033[1;1H\033[48;2;0;0;255m\033[38;2;255;0;0m▀\033[49m▄ ");
    cr_expect_str_empty(encoded(&cells));
    cells.wanted[1].lower = 0xFD0000;
    cr_expect_str_empty(encoded(&cells));
    cells.wanted[1].lower = 0xFB0000; /* slow change must still get through, and wipe its spill */
    cr_expect_str_eq(encoded(&cells), "\033[1;2H\033[49m\033[38;2;251;0;0m▄ ");
    cells_free(&cells);
}

Test(cells, text_stays_text_and_colours_find_their_place_among_256) {
    Cells cells = {0};
    cr_assert(cells_reset(&cells, 4, 1) == DONE);
    cells_print(&cells, -1, 0, 9, "a\033é\302\233bcd", 0xFF8700, 0x1C1C1C);
    cr_expect_str_eq(encoded(&cells), "\033[1;1H\033[48;5;234m\033[38;5;208m???b");
    cells_free(&cells);
}

Test(tty_input, a_report_may_arrive_in_pieces) {
    static const char REPORT[] = "\033[<36;300;7M";
    TtyInput input;
    for (size_t length = 0; length < strlen(REPORT); length++) {
        char piece[sizeof REPORT] = "";
        cr_expect(tty_input_parse(memcpy(piece, REPORT, length), length, &input) == 0);
    }
    cr_expect(tty_input_parse(REPORT, strlen(REPORT), &input) == strlen(REPORT));
    cr_expect(input.kind == DRAG && input.column == 299 && input.row == 6);
    cr_expect(tty_input_parse("\033[1;5Sq", 7, &input) == 6 && input.kind == NO_INPUT, "F4 is not S");
}
