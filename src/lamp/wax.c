#include "lamp/wax.h"

#include "lamp/lamp_kernels.h"
#include "lamp/silhouette.h"

enum { FLOOR, CEILING };

static const double RESTING_HEIGHT = 0.06; /* of the box: about where blobs come to rest at either end */
static const double USUAL_CLIMB = 0.05;    /* box heights/s */
static const double BLOB_SCALE = 1.75, FILL_CROWDING = 1.2, FEWEST_SHARING = 7, LARGEST_RADIUS = 0.2,
                    LONGEST_NECK = 0.8;

static const struct {
    double usual_level, share_kept; /* of the area of the wax that has joined it */
    double resting_depth;           /* of a blob's centre, from the floor or ceiling */
    double longest_neck;            /* in radii */
    double glow;
} POOLS[] = {[FLOOR] = {0.012, 0.72, 0.0, 5.0, 0.62}, [CEILING] = {0.002, 0.42, -0.012, 2.8, 0.36}};

static const double SWELLING = 0.5;   /* of a pool's level: how high in it the resting wax lies */
static const double NECK_TOLL = 0.14; /* of a head's radius */
static const double LEAST_REACH = 1.25, REACH_PER_SOFTNESS = 4.5, MOST_REACH = 2.4;

double wax_reach(double field_softness) { return fmin(LEAST_REACH + REACH_PER_SOFTNESS * field_softness, MOST_REACH); }

static double half_width_at(Vessel vessel, double y) {
    return vessel.fill ? vessel.half_width : 0.9 * GLASS_RADIUS(limit(y, 0, 1));
}

static double from_pool(int pool, double y) { return pool == FLOOR ? y : 1 - y; }

/* How much of a head has become part of a pool. */
static double joined(int pool, double y, double radius) {
    return smooth_ramp(1.5 * radius + 0.06, 0.02, from_pool(pool, y));
}

static double resting(double y, double radius) { return joined(FLOOR, y, radius) + joined(CEILING, y, radius); }

static void add_lump(Wax *wax, Lump lump) {
    if (lump.strength > 0) wax->lumps[wax->lump_count++] = lump;
}

/* Blobs share the vessel, so more of them are each smaller. */
static double radius_scale(const Poses *poses, Vessel vessel) {
    double sharing = 0;
    for (int i = 0; i < poses->count; i++) sharing += poses->anchored[i] ? 0 : poses->all[i].presence;
    return BLOB_SCALE *
           sqrt((vessel.fill ? FILL_CROWDING * 2 * vessel.half_width : GLASS_AREA) / fmax(sharing, FEWEST_SHARING));
}

/* Keeps a thing this wide off the glass. */
static double place_across(Vessel vessel, double x, double y, double width) {
    const double room = half_width_at(vessel, y) - (vessel.fill ? 0 : 0.9 * width);
    /* Blobs keep to a ring, which from the side crowds them at its ends. A wide picture undoes that. */
    if (vessel.fill) return room * tanh(x * (0.7 + 0.45 * x * x));
    return fmax(room, 0) * 1.05 * tanh(1.25 * x);
}

static Lump head_of(Pose pose, bool anchored, Vessel vessel, double scale) {
    const double radius =
        LARGEST_RADIUS * tanh(scale * pose.size / LARGEST_RADIUS) * smooth_ramp(0, 1, pose.presence) + 1e-4;
    const double y = lerp(POOLS[FLOOR].resting_depth, 1 - POOLS[CEILING].resting_depth,
                          (pose.height - RESTING_HEIGHT) / (1 - 2 * RESTING_HEIGHT));
    const double pace = tanh(pose.climb / USUAL_CLIMB), rest = resting(y, radius);
    /* Warm wax is drawn out as it rises and quivers as it goes; cool wax is squat, and at either end it spreads. */
    const double quiver = 0.09 * pace * sin((13 + 3 * pose.quirk) * y + 3 * pose.quirk);
    const double lens = vessel.fill ? 1 : 1 - 0.06 * tanh(pose.z);
    const double spread = exp(0.02 - 0.09 * pace + quiver + 0.22 * rest + (anchored ? 0.5 : 0)) * lens;
    const double most = 0.86 * half_width_at(vessel, y),
                 width = radius * spread / pow(1 + pow(radius * spread / most, 4), 0.25);
    return (Lump){.x = place_across(vessel, pose.x, y, width),
                  .y = y,
                  .width = width,
                  .height = radius * radius / width,
                  .lean = 0.13 * pace * sin(9 * y + 5 * pose.quirk),
                  .depth = tanh(pose.z),
                  .glow = 0.5 + 0.25 * tanh(2.2 * pose.lift),
                  .strength = anchored ? 0.12 : 1 - 0.3 * rest};
}

/* The bulb is below, so a blob dims those above it. */
static void cast_shadows(Wax *wax) {
    for (Lump *head = wax->heads; head < wax->heads + wax->head_count; head++) {
        double shade = 0;
        for (const Lump *other = wax->heads; other < wax->heads + wax->head_count; other++) {
            const double span = head->width + other->width, apart = (head->x - other->x) / span;
            shade += smooth_ramp(1, 0, fabs(apart)) * smooth_ramp(0, span, head->y - other->y) *
                     smooth_ramp(0.08, 0.25, other->y) * other->width / span;
        }
        head->glow *= lerp(0.75, 1, 1 / (1 + shade));
    }
}

/* A blob that is leaving a pool, and what joins them. */
typedef struct {
    int pool;
    double away;    /* 1 or -1: up or down */
    double leaving; /* from 0 to 1, with its speed */
    double radius, surface, root_x, gap, longest;
    double stretch;   /* passes 1 as the neck breaks */
    double drawn_out; /* from 0 to 1: how much wax it holds */
} Neck;

static Neck neck_of(const Lump *head, Pose pose, Vessel vessel) {
    Neck neck = {.pool = pose.climb > 0 ? FLOOR : CEILING, .away = pose.climb > 0 ? 1 : -1, .radius = radius_of(head)};
    neck.leaving = smooth_ramp(0, 0.7 * USUAL_CLIMB, fabs(pose.climb));
    neck.surface = from_pool(neck.pool, POOLS[neck.pool].usual_level + 0.05 - 0.3 * neck.radius);
    neck.root_x = place_across(vessel, pose.x, neck.surface, head->width);
    neck.gap = fmax(neck.away * (head->y - neck.surface), 0);
    neck.longest = LONGEST_NECK *
                   tanh(POOLS[neck.pool].longest_neck * (1 + 0.2 * pose.quirk) * (neck.radius + 0.015) / LONGEST_NECK);
    neck.stretch = neck.gap / neck.longest;
    neck.drawn_out = neck.leaving * smooth_ramp(0.1, 0.6, neck.stretch) * smooth_ramp(2.1, 1.1, neck.stretch);
    return neck;
}

/* A pool holds what its blobs have brought, less what their necks have drawn out, so the wax's total stays the same. It
 * is the rim of a great ellipse. Returns its level. */
static double add_pool(Wax *wax, const Poses *poses, const Neck *necks, Vessel vessel, int pool) {
    static const double DEPTH = 0.2, NECK_AREA = 1.2 /* radii^2 */, WIDTH = 2.8;
    double area = 0;
    for (int i = 0; i < poses->count; i++) {
        const double radius = radius_of(&wax->heads[i]);
        if (poses->anchored[i]) continue;
        area += POOLS[pool].share_kept * 0.5 * TAU * radius * radius * joined(pool, wax->heads[i].y, radius);
        if (necks[i].pool == pool) area -= NECK_AREA * POOLS[pool].share_kept * radius * radius * necks[i].drawn_out;
    }
    const double half_width = half_width_at(vessel, from_pool(pool, 0));
    const double most = 0.88 * DEPTH * (pool == FLOOR ? 1 : 0.55);
    const double level = most * tanh((POOLS[pool].usual_level + area / (2 * half_width)) / most);
    wax->lumps[wax->lump_count++] = (Lump){.y = from_pool(pool, level - DEPTH),
                                           .width = WIDTH * half_width,
                                           .height = DEPTH,
                                           .depth = POOL_DEPTH,
                                           .glow = POOLS[pool].glow,
                                           .strength = 1};
    return level;
}

/* A tapering run of lumps from `root`, which gives their width there, `length` up (or down) along its lean. */
static void add_spike(Wax *wax, Lump root, double length, double tip_width) {
    static const struct {
        double along, half_length, taper;
    } PARTS[SPIKE_LUMPS] = {{0.14, 0.33, 0}, {0.5, 0.31, 0.7}, {0.8, 0.28, 1}};
    const double grown = smooth_ramp(0, 2 * root.width, fabs(length));
    for (int i = 0; i < SPIKE_LUMPS; i++) {
        Lump lump = root;
        lump.y += PARTS[i].along * length;
        lump.x += PARTS[i].along * length * root.lean;
        lump.width = lerp(root.width, tip_width, PARTS[i].taper);
        lump.height = hypot(PARTS[i].half_length * length, lump.width);
        lump.strength = root.strength * grown;
        add_lump(wax, lump);
    }
}

/* The pool rises in a mound to meet the neck, and settles after the break. */
static void add_mound(Wax *wax, Neck neck) {
    add_lump(wax, (Lump){.x = neck.root_x,
                         .y = neck.surface,
                         .width = 1.35 * neck.radius,
                         .height = 1.25 * neck.radius,
                         .depth = POOL_DEPTH,
                         .glow = POOLS[neck.pool].glow,
                         .strength = 0.26 * neck.drawn_out});
}

/* A stalk from the pool and a tail from the head, which meet, thin, part and draw back. */
static void add_neck(Wax *wax, const Lump *head, Neck neck) {
    const double waist = lerp(0.6, 0.15, smooth_ramp(0.25, 1.05, neck.stretch));
    const double tip = neck.radius * lerp(waist, 0.34, smooth_ramp(1.05, 1.5, neck.stretch));
    const double span = neck.leaving * fmin(neck.gap, neck.longest * (1 + 0.1 * tanh(10 * (neck.stretch - 1))));
    Lump stalk = *head, tail = *head;
    stalk.lean = tail.lean = neck.away * (head->x - neck.root_x) / (neck.gap + neck.radius);
    stalk.strength = tail.strength = 0.3;
    stalk.x = neck.root_x, stalk.y = neck.surface;
    stalk.width = neck.radius * lerp(0.72, 0.55, smooth_ramp(0.3, 1, neck.stretch));
    stalk.glow = lerp(head->glow, POOLS[neck.pool].glow, 0.4);
    tail.width = 0.7 * neck.radius;
    add_spike(wax, stalk, neck.away * 0.47 * span * smooth_ramp(1.8, 0.9, neck.stretch), tip);
    add_spike(wax, tail, -neck.away * 0.62 * span * smooth_ramp(1.65, 0.9, neck.stretch), tip);
}

/* The break leaves a droplet, which trails the head and catches it up when it slows. */
static void add_droplet(Wax *wax, const Lump *head, Pose pose, Vessel vessel, Neck neck) {
    const double arriving = smooth_ramp(0.4, -0.05, from_pool(1 - neck.pool, head->y));
    const double behind =
        neck.leaving * (1 - 0.7 * arriving) * (0.57 * neck.longest + 0.45 * fmax(neck.gap - neck.longest, 0));
    Lump droplet = *head;
    droplet.y -= neck.away * behind;
    droplet.x = place_across(vessel, pose.x, droplet.y, head->width);
    droplet.width = droplet.height = neck.radius * (0.17 + 0.05 * pose.quirk);
    droplet.strength = smooth_ramp(0.95, 1.25, neck.stretch) * smooth_ramp(0.3 * neck.radius, neck.radius, behind);
    add_lump(wax, droplet);
}

void wax_shape(Wax *wax, const Poses *poses, Vessel vessel) {
    const double scale = radius_scale(poses, vessel);
    int order[MAX_BLOBS];
    Neck necks[MAX_BLOBS] = {{0}};
    wax->lump_count = 0;
    wax->head_count = poses->count;
    for (int i = 0; i < poses->count; i++) {
        wax->heads[i] = head_of(poses->all[i], poses->anchored[i], vessel, scale);
        necks[i] = neck_of(&wax->heads[i], poses->all[i], vessel);
        const double left = poses->anchored[i] ? 1 : 1 - NECK_TOLL * necks[i].drawn_out;
        wax->heads[i].width *= left, wax->heads[i].height *= left;
        int place = i;
        for (; place > 0 && wax->heads[order[place - 1]].depth > wax->heads[i].depth; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    cast_shadows(wax);
    const double floor_level = add_pool(wax, poses, necks, vessel, FLOOR);
    const double ceiling_level = add_pool(wax, poses, necks, vessel, CEILING);
    /* Wax that has joined a pool is drawn with it, at no depth of its own. */
    double pooled[MAX_BLOBS];

    for (int i = 0; i < poses->count; i++) {
        Lump lump = wax->heads[i];
        pooled[i] = poses->anchored[i] ? 1 : resting(lump.y, 0.5 * radius_of(&lump));
        lump.depth = POOL_DEPTH;
        lump.y += SWELLING * lerp(floor_level, -ceiling_level, smooth_ramp(0.3, 0.7, lump.y));
        lump.strength *= pooled[i];
        add_lump(wax, lump);

        if (!poses->anchored[i]) add_mound(wax, necks[i]);
    }
    for (const int *i = order; i < order + poses->count; i++) {
        Lump lump = wax->heads[*i];
        lump.strength *= 1 - pooled[*i];
        add_lump(wax, lump);
        if (poses->anchored[*i]) continue;
        add_neck(wax, &wax->heads[*i], necks[*i]);
        add_droplet(wax, &wax->heads[*i], poses->all[*i], vessel, necks[*i]);
    }
}
