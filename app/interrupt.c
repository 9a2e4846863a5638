#include "interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t raised;

static void note(int signal) { raised = signal; }

void interrupt_watch(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction inherited;
        sigaction(signals[i], NULL, &inherited);
        if (inherited.sa_handler == SIG_IGN) continue; /* as under nohup */
        sigaction(signals[i], &(struct sigaction){.sa_handler = note, .sa_flags = (int)SA_RESETHAND}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and is reported */
}

bool interrupted(void) { return raised != 0; }
