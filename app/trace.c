/* molten trace: the simulation's numbers as CSV, and a volcano's final fields for NumPy. */
#include <stdlib.h>
#include <string.h>

#include "jobs.h"
#include "output_file.h"
#include "stage.h"

static const double USUAL_DURATION = 10, USUAL_INTERVAL = 1;

/* Quoted as CSV requires. A spreadsheet would run a cell that starts like a formula, unless an apostrophe leads. */
static void print_text_cell(const char *text) {
    const bool quoted = strpbrk(text, ",\"");
    if (quoted) putchar('"');
    if (strchr("=+-@", *text)) putchar('\'');
    for (; *text; text++) printf(*text == '"' ? "%c\"" : "%c", *text);
    if (quoted) putchar('"');
}

static void print_blobs(const molten_scene *scene, double time) {
    molten_blob blob;
    for (size_t i = 0; molten_blob_at(scene, i, &blob); i++) {
        printf("%.12g,", time);
        print_text_cell(blob.id);
        printf(",%.12g,%.12g,%.12g,%.12g,%.12g,%.12g,%.12g\n", blob.position[0], blob.position[1], blob.position[2],
               blob.velocity[0], blob.velocity[1], blob.velocity[2], blob.temperature);
    }
}

static Exit print_flow(molten_scene *scene, double time) {
    molten_flow flow;
    molten_error error;
    const Exit result = outcome(molten_measure_flow(scene, &flow, &error), &error);
    if (result == DONE)
        printf("%.12g,%.9g,%.9g,%.9g,%.9g,%.9g\n", time, flow.kinetic_energy, flow.max_speed, flow.mean_temperature,
               flow.divergence_before, flow.divergence_after);
    return result;
}

static Exit write_npy(const char *folder, const char *name, const float *values, molten_info grid, size_t channels) {
    enum { PREAMBLE = 10, HEADER = 118 }; /* bytes: together a multiple of 64, as the format asks */
    char path[PATH_MAX + 32], description[HEADER];
    snprintf(path, sizeof path, "%s/%s.npy", folder, name);
    snprintf(description, sizeof description, "{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d%s), }",
             grid.rows, grid.columns, channels == 2 ? ", 2" : "");
    OutputFile file;
    const Exit result = output_open(&file, path);
    if (result != DONE) return result;
    fwrite((unsigned char[PREAMBLE]){0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER, 0}, 1, PREAMBLE, file.stream);
    fprintf(file.stream, "%-*s\n", HEADER - 1, description);
    fwrite(values, channels * sizeof *values, (size_t)grid.rows * (size_t)grid.columns, file.stream);
    return output_close(&file, DONE);
}

static Exit write_fields(molten_scene *scene, const char *folder) {
    const molten_info grid = molten_describe(scene);
    const size_t cells = (size_t)grid.rows * (size_t)grid.columns;
    float *velocity = calloc(cells, 3 * sizeof *velocity);
    if (!velocity) return failed("out of memory");
    float *temperature = velocity + 2 * cells;
    molten_error error;
    Exit result = outcome(molten_read_fields(scene, velocity, temperature, &error), &error);
    if (result == DONE) result = write_npy(folder, "velocity", velocity, grid, 2);
    if (result == DONE) result = write_npy(folder, "temperature", temperature, grid, 1);
    free(velocity);
    return result;
}

static Exit print_rows(molten_scene *scene, const Options *options, bool lamp) {
    const double duration = options->duration < 0 ? USUAL_DURATION : options->duration;
    const double interval = options->every > 0 ? options->every : USUAL_INTERVAL;
    const long long last = (long long)(duration / interval + 1e-6); /* 0.3 / 0.1 falls just short of 3 */
    puts(lamp ? "time,id,x,y,z,vx,vy,vz,temperature"
              : "time,kinetic_energy,max_speed,mean_temperature,divergence_before,divergence_after");
    Exit result = DONE;
    for (long long row = 0; result == DONE && row <= last; row++) {
        const double time = options->start + (double)row * interval;
        result = run_until(scene, time);
        if (result == DONE && lamp) print_blobs(scene, time);
        if (result == DONE && !lamp) result = print_flow(scene, time);
        if (result == DONE) result = flush_output();
    }
    return result == DONE && options->fields ? run_until(scene, options->start + duration) : result;
}

Exit run_trace(const Options *options, const molten_recipe *recipe) {
    const bool lamp = strcmp(molten_recipe_scene(recipe), "lamp") == 0;
    if (lamp && options->fields) return misused("--fields is for the volcano: a lamp has blobs, not fields");
    if (options->fields && !*options->fields) return misused("--fields needs a folder");
    Stage stage = {0};
    Exit result = options->fields ? make_folder(options->fields) : DONE;
    if (result == DONE) result = stage_open(&stage, options, recipe);
    if (result == DONE) result = print_rows(stage.scene, options, lamp);
    if (result == DONE && options->fields) result = write_fields(stage.scene, options->fields);
    stage_close(&stage);
    return result;
}
