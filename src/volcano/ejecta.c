#include "volcano/ejecta.h"

#include "volcano/sprites.h"

static const TileListShape SPRITE_TILES = {.tiles_on_short_side = 48,
                                           .entries_per_item = SPRITE_ENTRIES,
                                           .max_items = 2 * MAX_EJECTA,
                                           .max_placements = 16 * MAX_EJECTA,
                                           .max_in_tile = 16};
static const float GRAVITY = 1.1F;                               /* short sides/s^2 */
static const float ROCK_AIR_DRAG = 0.15F, SPARK_AIR_DRAG = 1.2F; /* 1/s */
static const float ROCK_COOLING = 0.5F, SPARK_COOLING = 0.75F;   /* temperature/s */
static const float DARK = 0.12F;                                 /* a spark this cool has gone out */
static const double TILT = 0.75;                                 /* up the picture for each unit of height */
static const double NEARING = 2.2;                               /* growth in size for each unit of height */
static const double SHADOW_SLANT = 0.35;                         /* rightward for each unit of height */
static const double LANDING_HEIGHT = 0.04;
static const double SHUTTER = 0.035; /* seconds that a spark's streak shows */
static const double THINNEST = 0.8;  /* pixels: finer things fade instead */

void ejecta_start(Ejecta *ejecta, double seed) {
    ejecta->random = random_stream(seed, 'e');
    ejecta->count = 0;
}

void ejecta_throw(Ejecta *ejecta, double x, double y, double count, double speed, double rock_share) {
    Random *random = &ejecta->random;
    for (int left = (int)(count + random_unit(random)); left > 0 && ejecta->count < MAX_EJECTA; left--) {
        const bool rock = random_unit(random) < rock_share;
        const double bearing = TAU * random_unit(random), lean = sqrt(random_unit(random)) * (rock ? 0.6 : 0.75);
        const double launch = speed * random_between(random, rock ? 0.45 : 0.25, rock ? 0.85 : 1);
        const double luck = random_unit(random), size = luck * luck * luck, heat = random_between(random, 0.8, 1);
        const double spin = random_between(random, -9, 9), offset = 0.02 * lean;
        ejecta->flying[ejecta->count++] =
            (Ejectum){.x = (float)(x + offset * cos(bearing)),
                      .y = (float)(y + offset * sin(bearing)),
                      .vx = (float)(launch * sin(lean) * cos(bearing)),
                      .vy = (float)(launch * sin(lean) * sin(bearing)),
                      .climb = (float)(launch * cos(lean)),
                      .radius = (float)(rock ? lerp(0.003, 0.0085, size) : lerp(0.001, 0.0022, size)),
                      .heat = (float)heat,
                      .angle = (float)bearing,
                      .spin = (float)spin,
                      .rock = rock};
    }
}

static void leave_mark(Flow *flow, const Ejectum *rock) {
    flow_add_splat(flow, &(Splat){.x = rock->x,
                                  .y = rock->y,
                                  .angle = atan2f(rock->vy, rock->vx),
                                  .length = 1.5 * rock->radius,
                                  .breadth = 1.1 * rock->radius,
                                  .heat = 3,
                                  .temperature = 0.5 + 0.5 * rock->heat});
}

void ejecta_step(Ejecta *ejecta, Flow *flow, double timestep) {
    const float dt = (float)timestep;
    int kept = 0;
    for (int i = 0; i < ejecta->count; i++) {
        Ejectum e = ejecta->flying[i];
        const float slowed = 1 / (1 + dt * (e.rock ? ROCK_AIR_DRAG : SPARK_AIR_DRAG));
        e.vx *= slowed, e.vy *= slowed, e.climb = e.climb * slowed - GRAVITY * dt;
        e.x += e.vx * dt, e.y += e.vy * dt, e.height += e.climb * dt;
        e.angle += e.spin * dt;
        e.heat = fmaxf(e.heat - dt * (e.rock ? ROCK_COOLING : SPARK_COOLING), 0);
        if (e.height < 0 && e.rock) leave_mark(flow, &e);
        if (e.height >= 0 && (e.rock || e.heat > DARK)) ejecta->flying[kept++] = e;
    }
    ejecta->count = kept;
}

typedef struct {
    double x, y, turn_or_tail[2], radius, heat, opacity;
    float kind;
} Sprite;

static void add_sprite(TileList *tiles, Sprite s) {
    const bool spark = s.kind == SPRITE_SPARK;
    const double radius = sqrt(s.radius * s.radius + THINNEST * THINNEST), thinned = s.radius / radius;
    const double opacity = s.opacity * thinned * (spark ? 1 : thinned);
    const ListEntry entries[SPRITE_ENTRIES] = {
        {(float)s.x, (float)s.y, (float)s.turn_or_tail[0], (float)s.turn_or_tail[1]},
        {(float)radius, (float)s.heat, (float)opacity, s.kind}};
    const double half_x = spark ? 0.5 * s.turn_or_tail[0] : 0, half_y = spark ? 0.5 * s.turn_or_tail[1] : 0;
    const double reach = SPRITE_REACH * radius;
    tile_list_add(tiles, entries, s.x + half_x, s.y + half_y, reach + fabs(half_x), reach + fabs(half_y));
}

/* A rock melts into the mark that it leaves. */
static double landing(const Ejectum *rock) { return smooth_ramp(0, LANDING_HEIGHT, rock->height); }

void ejecta_fit_sprites(TileList *tiles, Device *device, const Image *picture) {
    tile_list_fit(tiles, device, SPRITE_TILES, picture->width, picture->height);
}

void ejecta_add_sprites(TileList *tiles, const Ejecta *ejecta, const Flow *flow, double opacity) {
    const double across = tiles->width / flow_width(flow), down = tiles->height / flow_height(flow),
                 pixels = fmin(across, down);
    for (const Ejectum *e = ejecta->flying; e < ejecta->flying + ejecta->count; e++)
        if (e->rock)
            add_sprite(tiles, (Sprite){.x = (e->x + SHADOW_SLANT * e->height) * across,
                                       .y = e->y * down,
                                       .radius = (e->radius + 0.02 * e->height) * pixels,
                                       .opacity = 0.7 * opacity * landing(e) / (1 + 6 * e->height),
                                       .kind = SPRITE_SHADOW});
    for (const Ejectum *e = ejecta->flying; e < ejecta->flying + ejecta->count; e++) {
        Sprite sprite = {.x = e->x * across,
                         .y = (e->y - TILT * e->height) * down,
                         .turn_or_tail = {-SHUTTER * e->vx * across, -SHUTTER * (e->vy - TILT * e->climb) * down},
                         .radius = e->radius * (1 + NEARING * e->height) * pixels,
                         .heat = e->heat,
                         .opacity = opacity * (e->rock ? landing(e) : smooth_ramp(DARK, 3 * DARK, e->heat)),
                         .kind = e->rock ? SPRITE_ROCK + fmodf(fabsf(e->spin), 1) * 0.999F : SPRITE_SPARK};
        if (e->rock) sprite.turn_or_tail[0] = cosf(e->angle), sprite.turn_or_tail[1] = sinf(e->angle);
        add_sprite(tiles, sprite);
    }
}
