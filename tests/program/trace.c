/* molten trace: its CSV and its .npy files. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "program.h"

TestSuite(trace, .init = enter_scratch, .fini = leave_scratch);

#define TRACE "molten trace --backend cpu "

Test(trace, rows_run_from_start_to_the_end_inclusive) {
    cr_expect_str_eq(must(TRACE "volcano --start 0.2 --duration 0.3 --every 0.1" SMALL_GRID "| cut -d, -f1"),
                     "time\n0.2\n0.3\n0.4\n0.5\n");
    cr_expect_str_eq(must(TRACE "lamp | cut -d, -f1 | uniq | paste -s"), "time\t0\t1\t2\t3\t4\t5\t6\t7\t8\t9\t10\n");
}

Test(trace, how_often_it_looks_changes_nothing) {
    must("for scene in lamp 'volcano" SMALL_GRID "'; do for every in 1 0.125; do " TRACE
         "$scene --duration 1 --every $every | grep ^1, >$every || exit; done; cmp 1 0.125 || exit; done");
}

Test(trace, a_lamp_has_a_row_for_each_blob_in_twelve_digits) {
    write_text("a.ini", "[lamp]\npreset = original\n[blob a]\nposition = 0.1 1.23456789012345 -0.3\n"
                        "velocity = 4 5 6\ntemperature = 0.7\n[blob B]\n");
    cr_expect_str_eq(must(TRACE "a.ini --duration 0"),
                     "time,id,x,y,z,vx,vy,vz,temperature\n0,a,0.1,1.23456789012,-0.3,4,5,6,0.7\n0,B,0,0,0,0,0,0,0.9\n");
}

Test(trace, ids_stay_text_in_a_spreadsheet) {
    write_text("a.ini", "[lamp]\n[blob a,\"b\"]\n[blob =1+1]\n[blob @x,y]\n[blob -2]\n[blob %s%n]\n");
    cr_expect_str_eq(must(TRACE "a.ini --duration 0 | sed -E '1d; s/^0,//; s/(,[^,]*){7}$//'"),
                     "\"a,\"\"b\"\"\"\n'=1+1\n\"'@x,y\"\n'-2\n%s%n\n");
}

enum { ROWS = 32, COLUMNS = 64, HEADER_BYTES = 128 };

static void read_npy(const char *path, const char *shape, void *values, size_t size) {
    char header[HEADER_BYTES], description[HEADER_BYTES];
    const int length =
        snprintf(description, sizeof description, "{'descr': '<f4', 'fortran_order': False, 'shape': %s, }", shape);
    FILE *file = fopen(path, "rb");
    cr_assert(file && fread(header, sizeof header, 1, file) == 1 && fread(values, size, 1, file) == 1);
    cr_expect(fgetc(file) == EOF);
    fclose(file);
    cr_expect(memcmp(header, "\x93NUMPY\1\0\x76\0", 10) == 0 && header[HEADER_BYTES - 1] == '\n');
    cr_expect(memcmp(header + 10, description, (size_t)length) == 0);
}

Test(trace, the_fields_match_the_last_row_and_start_at_the_top) {
    write_text("a.ini", "[volcano]\npreset = plain\ngrid = 32\ndye_grid = 32\naspect = 2\nviscosity = 0.01\n"
                        "walls = no-slip\nlid_speed = 1\nheated_wall = left\nheat_diffusion = 0.01\n");
    const char *csv = must(TRACE "a.ini --duration 0.5 --every 0.5 --fields new/folder");
    expect_text(csv, "time,kinetic_energy,max_speed,mean_temperature,divergence_before,divergence_after\n0,");
    struct {
        double time, energy, speed, temperature, before, after;
    } last;
    double *const columns[] = {&last.time, &last.energy, &last.speed, &last.temperature, &last.before, &last.after};
    char *rest = strstr(csv, "\n0.5,");
    cr_assert(rest);
    for (size_t i = 0; i < COUNT_OF(columns); i++) *columns[i] = strtod(rest + 1, &rest);
    cr_expect(last.before > 0 && last.after < last.before / 10);

    static float velocity[ROWS][COLUMNS][2], temperature[ROWS][COLUMNS];
    read_npy("new/folder/velocity.npy", "(32, 64, 2)", velocity, sizeof velocity);
    read_npy("new/folder/temperature.npy", "(32, 64)", temperature, sizeof temperature);
    double energy = 0, fastest = 0, heat = 0;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            const double speed = hypotf(velocity[y][x][0], velocity[y][x][1]);
            energy += speed * speed / 2 / ROWS / COLUMNS;
            fastest = fmax(fastest, speed);
            heat += (double)temperature[y][x] / ROWS / COLUMNS;
        }
    cr_expect(fabs(energy / last.energy - 1) < 1e-5 && fabs(fastest / last.speed - 1) < 1e-5);
    cr_expect(fabs(heat / last.temperature - 1) < 1e-5);
    cr_expect(velocity[0][COLUMNS / 2][0] > 0.5, "the lid drags the top row to the right");
    cr_expect(velocity[4][1][1] > 0 && velocity[4][COLUMNS - 2][1] < 0, "it rises on the left, and sinks on the right");
    cr_expect(temperature[ROWS / 2][0] > 0.5 && temperature[ROWS / 2][COLUMNS - 1] < 0.01);
}
