#include "volcano/vents.h"

#include <string.h>

/* Lengths are in short sides of the domain. Rates are per second, at magma pressure 1. */
typedef struct {
    double count; /* each second, or for each short side of a fault */
    double speed, rock_share;
} Spray;

static const struct {
    int fewest_splats, most_splats;
    double seconds, onset_seconds;
    struct {
        double radius, heat, swell;
    } vent;
    struct {
        double length, reach, push, heat, swell, temperature;
    } lobe;
    Spray spray;
} ERUPTION = {.fewest_splats = 8,
              .most_splats = 16,
              .seconds = 1.6,
              .onset_seconds = 0.05,
              .vent = {.radius = 0.024, .heat = 70, .swell = 52},
              .lobe = {.length = 0.05, .reach = 0.15, .push = 2.2, .heat = 13, .swell = 9, .temperature = 0.86},
              .spray = {.count = 1900, .speed = 1.05, .rock_share = 0.05}};

static const struct {
    double length, breadth, heat, swell, temperature;
    double grip;      /* the share of the cursor's speed that the lava takes on */
    double top_speed; /* of the cursor, as far as the lava feels it */
    Spray spray;
} FAULT = {.length = 0.03,
           .breadth = 0.018,
           .heat = 4,
           .swell = 1.1,
           .temperature = 0.95,
           .grip = 0.3,
           .top_speed = 2.5,
           .spray = {.count = 150, .speed = 0.45}};

static const struct {
    double shortest_life, longest_life, fade_seconds;
    int mouths;
    double fissure, radius, heat, swell;
    struct {
        double length, breadth, push;
    } jet;
    Spray spray;
} STEADY = {.shortest_life = 14,
            .longest_life = 30,
            .fade_seconds = 4,
            .mouths = 7,
            .fissure = 0.2,
            .radius = 0.013,
            .heat = 13,
            .swell = 8,
            .jet = {.length = 0.11, .breadth = 0.085, .push = 0.52},
            .spray = {.count = 80, .speed = 0.68, .rock_share = 0.012}};

/* Swings are shares of the mean, or radians; paces are in rad/s. */
static const struct {
    double most_off_inward, slowest_turning, fastest_turning, meander;
    double surge, surges_per_turn, jet_ahead;
} RIVER = {.most_off_inward = 0.9,
           .slowest_turning = 0.35,
           .fastest_turning = 0.8,
           .meander = 0.6,
           .surge = 0.3,
           .surges_per_turn = 3.1,
           .jet_ahead = 0.7};

static const struct {
    double flare, slowest_flaring, flaring_step;
    double stray, fissure_tilt, tilt, size_swing, length, breadth;
} MOUTH = {.flare = 0.7,
           .slowest_flaring = 1.1,
           .flaring_step = 0.37,
           .stray = 0.16,
           .fissure_tilt = 0.4,
           .tilt = 0.6,
           .size_swing = 0.3,
           .length = 1.5,
           .breadth = 0.7};

static const struct {
    double critical_pressure;
    int generations;
    double nearest, farthest, soonest, latest;
    double most_magma, magma_per_second; /* in eruptions: what keeps the picture from whiting out */
} CHAIN = {.critical_pressure = 3,
           .generations = 3,
           .nearest = 0.2,
           .farthest = 0.4,
           .soonest = 0.25,
           .latest = 0.6,
           .most_magma = 5,
           .magma_per_second = 0.3};

static const double FIRST_AMBIENT = 0.3; /* of the mean interval */
static const double EDGE = 0.12;         /* of the domain, that nothing opens in by itself */

/* What every source of lava needs for one step. */
typedef struct {
    Flow *flow;
    Ejecta *ejecta;
    const VolcanoSettings *settings;
    double timestep;
} Step;

/* Pressure scales every injection here, and nowhere else. */
static void inject(const Step *step, Splat splat) {
    splat.push *= step->settings->pressure * step->settings->thrust;
    splat.heat *= step->settings->pressure;
    splat.swell *= step->settings->pressure;
    flow_add_splat(step->flow, &splat);
}

static void eject(const Step *step, double x, double y, Spray spray, double amount, double vigour) {
    const double pressure = step->settings->pressure;
    ejecta_throw(step->ejecta, x, y, spray.count * amount * sqrt(pressure) * step->settings->ejecta,
                 spray.speed * vigour * pow(pressure, 0.25), spray.rock_share);
}

/* ---- Eruptions ---- */

static Eruption *add_eruption(Vents *vents, double x, double y, double strength) {
    if (vents->eruption_count == MAX_ERUPTIONS)
        memmove(vents->eruptions, vents->eruptions + 1, (size_t)--vents->eruption_count * sizeof *vents->eruptions);
    Eruption *eruption = &vents->eruptions[vents->eruption_count++];
    *eruption = (Eruption){x, y, strength, .shape = {(uint64_t)(random_unit(&vents->random) * 0x1p53)}};
    return eruption;
}

void vents_erupt(Vents *vents, double x, double y, double strength) { add_eruption(vents, x, y, strength); }

/* One swelling vent, and the other splats thrown outward in a ring around it. */
static void run_eruption(const Step *step, const Eruption *eruption) {
    const double age = eruption->age + 0.5 * step->timestep, left = fmax(1 - age / ERUPTION.seconds, 0);
    const double force = eruption->strength * fmin(age / ERUPTION.onset_seconds, 1) * left * left;
    const double dose = force * step->timestep;
    const double x = eruption->x * flow_width(step->flow), y = eruption->y * flow_height(step->flow);
    inject(step, (Splat){x, y, .length = ERUPTION.vent.radius, .breadth = ERUPTION.vent.radius,
                         .heat = ERUPTION.vent.heat * dose, .temperature = 1, .swell = ERUPTION.vent.swell * force});
    Random shape = eruption->shape;
    const int lobes = (int)random_between(&shape, ERUPTION.fewest_splats, ERUPTION.most_splats + 1) - 1;
    for (int i = 0; i < lobes; i++) {
        const double angle = TAU * (i + 1.2 * random_unit(&shape)) / lobes, reach = random_between(&shape, 0.25, 1);
        const double breadth = ERUPTION.lobe.length * random_between(&shape, 0.14, 0.36);
        const double distance = ERUPTION.vent.radius + ERUPTION.lobe.reach * reach * sqrt(age / ERUPTION.seconds);
        inject(step, (Splat){x + distance * cos(angle), y + distance * sin(angle), angle, ERUPTION.lobe.length, breadth,
                             .push = ERUPTION.lobe.push * reach * dose, .heat = ERUPTION.lobe.heat * dose,
                             .temperature = ERUPTION.lobe.temperature, .swell = ERUPTION.lobe.swell * reach * force});
    }
    eject(step, x, y, ERUPTION.spray, dose * left * left, 0.5 + 0.5 * left);
}

static void set_off_neighbours(Vents *vents, const Step *step, Eruption cause) {
    for (int i = 0; i < 2 && vents->magma >= 1; i++) {
        vents->magma--;
        const double angle = TAU * random_unit(&vents->random);
        const double distance = random_between(&vents->random, CHAIN.nearest, CHAIN.farthest);
        Eruption *link = add_eruption(
            vents, limit(cause.x + distance * cos(angle) / flow_width(step->flow), EDGE, 1 - EDGE),
            limit(cause.y + distance * sin(angle) / flow_height(step->flow), EDGE, 1 - EDGE), 0.7 * cause.strength);
        link->age = -random_between(&vents->random, CHAIN.soonest, CHAIN.latest);
        link->chain_left = cause.chain_left - 1;
    }
}

static void run_ambient(Vents *vents, const Step *step) {
    vents->magma = fmin(vents->magma + CHAIN.magma_per_second * step->timestep, CHAIN.most_magma);
    vents->until_ambient -= step->settings->ambient_eruptions / 60 * step->timestep;
    if (vents->until_ambient > 0) return;
    vents->until_ambient = random_between(&vents->random, 0.4, 1.6);
    const double x = random_between(&vents->random, EDGE, 1 - EDGE), y = random_between(&vents->random, EDGE, 1 - EDGE);
    add_eruption(vents, x, y, random_between(&vents->random, 0.45, 1))->chain_left = CHAIN.generations;
}

static void run_eruptions(Vents *vents, const Step *step) {
    int kept = 0;
    for (int i = 0; i < vents->eruption_count; i++) {
        Eruption eruption = vents->eruptions[i];
        if (eruption.age >= 0) {
            run_eruption(step, &eruption);
            const bool critical = step->settings->pressure >= CHAIN.critical_pressure;
            if (critical && eruption.chain_left > 0 && vents->eruption_count + 2 <= MAX_ERUPTIONS)
                set_off_neighbours(vents, step, eruption);
            eruption.chain_left = 0;
        }
        eruption.age += step->timestep;
        if (eruption.age < ERUPTION.seconds) vents->eruptions[kept++] = eruption;
    }
    vents->eruption_count = kept;
}

/* ---- Fault lines ---- */

void vents_fault(Vents *vents, double x0, double y0, double x1, double y1, double seconds) {
    if (vents->fault_count == MAX_FAULTS)
        memmove(vents->faults, vents->faults + 1, (size_t)--vents->fault_count * sizeof *vents->faults);
    vents->faults[vents->fault_count++] = (Fault){x0, y0, x1, y1, seconds, 0};
}

static void run_fault(const Step *step, const Fault *fault) {
    const double seconds = fmax(fault->seconds, 1e-6);
    const double from = fault->age / seconds, to = fmin((fault->age + step->timestep) / seconds, 1);
    const double width = flow_width(step->flow), height = flow_height(step->flow);
    const double dx = (fault->x1 - fault->x0) * width, dy = (fault->y1 - fault->y0) * height, distance = hypot(dx, dy);
    const double x = fault->x0 * width + dx * 0.5 * (from + to), y = fault->y0 * height + dy * 0.5 * (from + to);
    const double sweep = distance * (to - from);
    if (sweep < 1e-9) return;
    inject(step, (Splat){x, y, atan2(dy, dx), FAULT.length, FAULT.breadth, sweep,
                         .push = FAULT.grip * fmin(distance / seconds, FAULT.top_speed), .heat = FAULT.heat,
                         .temperature = FAULT.temperature, .swell = FAULT.swell / step->timestep});
    eject(step, x, y, FAULT.spray, fmin(sweep, FAULT.top_speed * step->timestep), 1);
}

static void run_faults(Vents *vents, const Step *step) {
    int kept = 0;
    for (int i = 0; i < vents->fault_count; i++) {
        Fault fault = vents->faults[i];
        run_fault(step, &fault);
        fault.age += step->timestep;
        if (fault.age < fault.seconds) vents->faults[kept++] = fault;
    }
    vents->fault_count = kept;
}

/* ---- Steady vents, which open, feed a wandering river, and close ---- */

/* Tries a few places and takes the one furthest from the other vents. */
static void open_steady_vent(Vents *vents, const Step *step, SteadyVent *vent) {
    enum { TRIES = 4 };

    SteadyVent opened = {0};
    double best_room = -1;
    for (int i = 0; i < TRIES; i++) {
        const double x = random_between(&vents->random, EDGE, 1 - EDGE),
                     y = random_between(&vents->random, EDGE, 1 - EDGE);
        double room = INFINITY;
        for (const SteadyVent *other = vents->steady; other < vents->steady + step->settings->vents; other++)
            if (other->life > 0)
                room = fmin(room,
                            hypot((x - other->x) * flow_width(step->flow), (y - other->y) * flow_height(step->flow)));
        if (room > best_room) best_room = room, opened.x = x, opened.y = y;
    }
    const double inward = atan2((0.5 - opened.y) * flow_height(step->flow), (0.5 - opened.x) * flow_width(step->flow));
    opened.bearing = inward + random_between(&vents->random, -RIVER.most_off_inward, RIVER.most_off_inward);
    opened.turning = random_between(&vents->random, RIVER.slowest_turning, RIVER.fastest_turning);
    opened.life = random_between(&vents->random, STEADY.shortest_life, STEADY.longest_life);
    *vent = opened;
}

/* One of a row of mouths across the river's course. Each has its own place and shape, and flares in its own time. */
static void run_mouth(const Step *step, const SteadyVent *vent, int index, double force) {
    const double own = TAU * index * GOLDEN_RATIO + 40 * vent->turning; /* an angle that stands in for luck */
    const double flare = 1 + MOUTH.flare * sin((MOUTH.slowest_flaring + MOUTH.flaring_step * index) * vent->age + own);
    const double along = STEADY.fissure * (index / (STEADY.mouths - 1.0) - 0.5);
    const double aside = STEADY.fissure * MOUTH.stray * sin(own);
    const double slant = vent->bearing + 0.25 * TAU + MOUTH.fissure_tilt * sin(90 * vent->turning);
    const double radius = STEADY.radius * (1 + MOUTH.size_swing * cos(1.7 * own)),
                 dose = force * flare * step->timestep;
    const double x = vent->x * flow_width(step->flow) + along * cos(slant) - aside * sin(slant);
    const double y = vent->y * flow_height(step->flow) + along * sin(slant) + aside * cos(slant);
    inject(step, (Splat){x, y, slant + MOUTH.tilt * cos(own), MOUTH.length * radius, MOUTH.breadth * radius,
                         .heat = STEADY.heat * dose, .temperature = 1, .swell = STEADY.swell * flare * force});
    eject(step, x, y, STEADY.spray, dose * flare / STEADY.mouths, sqrt(lerp(0.3, 0.75, flare)));
}

static void run_steady_vent(const Step *step, const SteadyVent *vent) {
    const double open = smooth_ramp(0, STEADY.fade_seconds, fmin(vent->age, vent->life - vent->age));
    const double turned = vent->turning * vent->age;
    const double force = step->settings->vent_flow * open * (1 + RIVER.surge * sin(RIVER.surges_per_turn * turned));
    for (int i = 0; i < STEADY.mouths; i++) run_mouth(step, vent, i, force);
    const double angle = vent->bearing + RIVER.meander * sin(turned), ahead = RIVER.jet_ahead * STEADY.jet.length;
    inject(step, (Splat){vent->x * flow_width(step->flow) + ahead * cos(angle),
                         vent->y * flow_height(step->flow) + ahead * sin(angle), angle, STEADY.jet.length,
                         STEADY.jet.breadth, .push = STEADY.jet.push * force * step->timestep * open});
}

void vents_start(Vents *vents, double seed) {
    vents->random = random_stream(seed, 'v');
    vents->eruption_count = vents->fault_count = 0;
    memset(vents->steady, 0, sizeof vents->steady);
    vents->until_ambient = FIRST_AMBIENT;
    vents->magma = CHAIN.most_magma;
}

void vents_step(Vents *vents, Flow *flow, Ejecta *ejecta, const VolcanoSettings *settings, double timestep) {
    const Step step = {flow, ejecta, settings, timestep};
    run_ambient(vents, &step);
    run_eruptions(vents, &step);
    run_faults(vents, &step);
    for (SteadyVent *vent = vents->steady; vent < vents->steady + settings->vents; vent++) {
        if (vent->age >= vent->life) open_steady_vent(vents, &step, vent);
        run_steady_vent(&step, vent);
        vent->age += timestep;
    }
}
