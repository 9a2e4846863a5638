/* What a click, a drag and the wheel do to a volcano. */
#include <math.h>

#include "scene/scene.h"
#include "support/scenes.h"

#define QUIET "volcano:plain; volcano.grid=96; volcano.dye_grid=8"

/* Where the heat lies, in short sides, and how far it spreads each way. */
typedef struct {
    double total, x, y, across, down;
} Patch;

static Patch hot_patch(molten_scene *scene) {
    const Fields f = fields_of(scene);
    const double cells = fmin(f.columns, f.rows);
    Patch p = {0};
    for (int row = 0; row < f.rows; row++)
        for (int column = 0; column < f.columns; column++) {
            const double heat = f.temperature[row * f.columns + column] / (cells * cells), x = (column + 0.5) / cells,
                         y = (row + 0.5) / cells;
            p = (Patch){p.total + heat, p.x + heat * x, p.y + heat * y, p.across + heat * x * x, p.down + heat * y * y};
        }
    fields_free(f);
    const double x = p.x / p.total, y = p.y / p.total;
    return (Patch){p.total, x, y, sqrt(p.across / p.total - x * x), sqrt(p.down / p.total - y * y)};
}

static Patch patch_after(int width, int height, const char *text, double seconds) {
    molten_scene *scene = scene_on(ON_CPU, width, height, text);
    run_to(scene, seconds);
    const Patch patch = hot_patch(scene);
    molten_destroy(&scene);
    return patch;
}

Test(gestures, an_eruption_expands_from_the_click) {
    const Patch early = patch_after(1, 1, QUIET "; 0=erupt 0.4 0.6", 0.1),
                late = patch_after(1, 1, QUIET "; 0=erupt 0.4 0.6", 1);
    cr_expect(fabs(early.x - 0.4) < 0.01 && fabs(early.y - 0.6) < 0.01);
    cr_expect(late.across > 1.8 * early.across && late.down > 1.8 * early.down);
}

Test(gestures, a_splat_is_round_and_of_one_size_at_any_aspect) {
    const Patch square = patch_after(1, 1, QUIET "; 0=erupt 0.5 0.5", 0.15);
    cr_expect_float_eq(square.across / square.down, 1, 0.1);
    const Patch others[] = {patch_after(9, 16, QUIET "; 0=erupt 0.5 0.5", 0.15),
                            patch_after(32, 9, QUIET "; 0=erupt 0.5 0.5", 0.15)};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        cr_expect(fabs(others[i].across / square.across - 1) < 0.03 && fabs(others[i].down / square.down - 1) < 0.03);
}

Test(gestures, pressure_scales_eruptions_and_faults) {
    cr_expect_gt(patch_after(1, 1, QUIET "; 0=erupt 0.5 0.5; volcano.pressure=4", 0.5).total,
                 3 * patch_after(1, 1, QUIET "; 0=erupt 0.5 0.5; volcano.pressure=0.3", 0.5).total);
    cr_expect_gt(patch_after(1, 1, QUIET "; 0=fault 0.2 0.5 0.8 0.5 0.5; volcano.pressure=4", 0.5).total,
                 3 * patch_after(1, 1, QUIET "; 0=fault 0.2 0.5 0.8 0.5 0.5; volcano.pressure=0.3", 0.5).total);
}

static Fields after_a_stroke_in(int pieces) {
    molten_scene *scene = scene_on(ON_CPU, 1, 1, QUIET);
    for (int i = 0; i < pieces; i++)
        OK(molten_fault(scene, 0.1 + 0.8 * i / pieces, 0.5, 0.1 + 0.8 * (i + 1) / pieces, 0.5, 0.01 / pieces, &error));
    run_to(scene, 1.0 / 60);
    const Fields fields = fields_of(scene);
    molten_destroy(&scene);
    return fields;
}

Test(gestures, a_fast_stroke_is_unbroken_and_the_same_however_it_is_cut) {
    const Fields two = after_a_stroke_in(2), many = after_a_stroke_in(200);
    for (int x = 12; x < 84; x++) cr_expect_gt(two.temperature[48 * 96 + x], 0.7);
    for (int i = 0; i < 96 * 96; i++) cr_assert_float_eq(two.temperature[i], many.temperature[i], 0.01);
    fields_free(two), fields_free(many);
}

Test(gestures, a_jump_of_the_pointer_adds_only_a_bounded_push) {
    molten_scene *scene = scene_on(ON_CPU, 16, 9, QUIET);
    molten_pointer pointer = {0};
    molten_drag(scene, &pointer, 1, 1, 0);
    run_to(scene, 0.1);
    cr_expect(flow_of(scene).max_speed == 0, "a pointer that is up does nothing");
    molten_press(scene, &pointer, 0, 0, 5);
    molten_drag(scene, &pointer, 1, 1, 5);
    run_to(scene, 0.15);
    cr_expect(flow_of(scene).max_speed > 0.1 && flow_of(scene).max_speed < 4, "%g", flow_of(scene).max_speed);
    molten_destroy(&scene);
}

Test(gestures, nan_is_refused) {
    molten_scene *scene = scene_on(ON_CPU, 16, 9, QUIET);
    cr_expect(molten_erupt(scene, NAN, 0.5, 1, NULL) == MOLTEN_INVALID);
    cr_expect(molten_fault(scene, 0, 0, 1, 1, NAN, NULL) == MOLTEN_INVALID);
    cr_expect(molten_advance(scene, NAN, NULL) == MOLTEN_INVALID);
    cr_expect(molten_set(scene, "volcano.pressure", "nan", NULL) == MOLTEN_INVALID);
    molten_destroy(&scene);
}

static int most_eruptions_at_once(const char *text) {
    molten_scene *scene = scene_on(ON_CPU, 16, 9, text);
    int most = 0;
    for (int step = 0; step < 240; step++) {
        run_to(scene, step / 60.0);
        most = max_int(most, scene->volcano->vents.eruption_count);
    }
    molten_destroy(&scene);
    return most;
}

Test(gestures, critical_pressure_sets_off_chains) {
    cr_expect_eq(most_eruptions_at_once(QUIET "; volcano.ambient_eruptions=12; volcano.pressure=2.9"), 1);
    cr_expect_geq(most_eruptions_at_once(QUIET "; volcano.ambient_eruptions=12; volcano.pressure=3"), 4);
}

Test(gestures, rocks_fly_and_leave_hot_marks) {
    const Patch bare = patch_after(1, 1, QUIET "; 0=erupt 0.5 0.5; volcano.thrust=0", 3);
    const Patch marked = patch_after(1, 1, QUIET "; 0=erupt 0.5 0.5; volcano.thrust=0; volcano.ejecta=4", 3);
    cr_expect_gt(marked.across, 1.1 * bare.across);
}
