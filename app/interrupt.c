#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "clock.h"

/* One request can arrive twice: timeout(1) signals both its child and the whole group. */
static const double ECHO_SECONDS = 1;

static _Atomic double raised_at;
static void (*volatile last_wish)(void);

static void die(int number) {
    if (last_wish) last_wish();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

static void note(int number) {
    if (!interrupted()) raised_at = clock_seconds();
    else if (clock_seconds() - raised_at >= ECHO_SECONDS) die(number);
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction inherited;
    sigaction(number, NULL, &inherited);
    if (inherited.sa_handler == SIG_IGN) return; /* as under nohup */
    sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL);
}

void interrupt_watch(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) handle(signals[i], note);
    signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and is reported */
}

bool interrupted(void) { return raised_at > 0; }

void interrupt_before_dying(void (*tidy)(void)) {
    last_wish = tidy;
    handle(SIGQUIT, die);
}
