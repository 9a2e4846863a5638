/* molten term, in a tmux of the test's own. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "live/session.h"

#define TMUX "tmux -u -S socket "
#define QUIET_VOLCANO "molten term volcano:plain --set volcano.drag=20 --set look.background=#000000"
#define eventually_shown(pattern) eventually_shell(TMUX "capture-pane -pe >screen && grep -E '" pattern "' screen")
/* The gauge soon goes, so each look calls it up again. */
#define eventually_gauged(text) \
    eventually_shell(TMUX "send-keys Down Up && " TMUX "capture-pane -p | tail -2 | grep '" text "'")
#define eventually_in_mode(mode) \
    eventually(                  \
        strcmp(must(TMUX "display -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{wrap_flag}'"), mode "\n") == 0)
#define TAKEN "1100"
#define PLAIN "0011"

static void start_tmux(void) {
    enter_scratch();
    unsetenv("TMUX");
    unsetenv("COLORTERM");
    launch("exec " TMUX "-f /dev/null -D");
    eventually_shell("test -S socket");
    /* Unlike bash, sh does not mend the terminal's settings itself. */
    must(TMUX "new-session -d -x 80 -y 24 -e \"PATH=$PATH\" 'exec sh -i'");
}

TestSuite(terminal, .init = start_tmux, .fini = end_session);

static void type(const char *text) {
    write_text("typed", text);
    must(TMUX "send-keys -l -- \"$(<typed)\"");
}

static void enter(const char *line) {
    type(line);
    must(TMUX "send-keys Enter");
}

static void start(const char *command) {
    enter(command);
    eventually_in_mode(TAKEN);
}

static void await_shell(void) {
    eventually_in_mode(PLAIN);
    eventually_shell("test $(" TMUX "display -p '#{pane_current_command}') = sh");
}

static void quit(void) {
    type("q");
    await_shell();
    enter("echo $? >status");
    eventually_shell("test -s status");
    cr_expect_str_eq(must("cat status && rm status"), "0\n");
}

static pid_t running_molten(void) {
    return (pid_t)strtol(must("pgrep -x molten -P $(" TMUX "display -p '#{pane_pid}')"), NULL, 10);
}

Test(terminal, the_mouse_and_keys_work_and_resizes_are_followed) {
    start("COLORTERM=truecolor " QUIET_VOLCANO " --record run.ini");
    type("\033[<0;20;6M\033[<0;20;6m");
    eventually_shell(TMUX "capture-pane -pe -S 5 -E 5 | grep -E '38;2;2[0-9][0-9];.*▀'");
    type("\033[<0;40;12M\033[<32;60;12M\033[<0;60;12m\033[<64;1;1M\033[A");
    eventually_gauged("Pressure 1.4");
    type("h");
    eventually_shown("Single step");
    type("\033");
    eventually_shell(TMUX "capture-pane -p >screen && ! grep 'Single step' screen");

    must(TMUX "resize-window -x 120 -y 60");
    eventually_gauged("Pressure 1.4");
    type("p");
    quit();
    eventually_shell("grep '= erupt 0.24375 0.22917 1' run.ini");
    must("grep '= fault 0.49375 0.47917 0.74375 0.47917' run.ini && grep 'set volcano.aspect 1$' run.ini");
    must("grep -x 'dye_grid = 48' run.ini && grep 'set volcano.dye_grid 120' run.ini");
    eventually_shown("saved volcano-001.png");
}

Test(terminal, the_lamp_fills_it_in_256_colours_unless_told_otherwise) {
    start("molten term lamp");
    eventually_shown("38;5;[0-9]+m.*▀");
    must("! grep '8;2;' screen");
    type("s");
    quit();
    start("molten term lamp --set look.framing=whole");
    type("s");
    quit();
    must("grep -x 'framing = fill' lamp-001.ini && grep -x 'framing = whole' lamp-002.ini");
}

Test(terminal, transparent_keeps_its_background) {
    start(QUIET_VOLCANO " --transparent");
    type("\033[<0;20;6M\033[<0;20;6m");
    eventually_shown("▄");
    cr_expect_str_empty(must(TMUX "capture-pane -peN -S 17 -E 19 | tr -d ' \\n'"));
}

Test(terminal, a_still_picture_sends_nothing) {
    must(TMUX "pipe-pane 'cat >sent'");
    start("COLORTERM=truecolor " QUIET_VOLCANO);
    type("h");
    eventually_shown("Single step");
    eventually_shell("grep 'H for help' sent && " TMUX "capture-pane -p >screen && ! grep 'H for help' screen");
    quit();
    /* The first frame, and the words coming and going. One more whole frame would not fit. */
    eventually_shell("grep -F '[?1049l' sent");
    cr_expect(strtol(must("tr -cd ' ' <sent | wc -c"), NULL, 10) < 2L * 80 * 24);
}

Test(terminal, it_is_given_back_however_the_program_ends) {
    enter("stty -g >before");
    for (int way = 0; way < 5; way++) {
        start(QUIET_VOLCANO);
        if (way == 0) type("q");
        if (way == 1) type("\003");
        if (way == 2) kill(running_molten(), SIGTERM);
        if (way == 3) type("\034");
        if (way == 4) type("\032");
        await_shell();
        enter("stty -g >after");
        eventually_shell("test -s after");
        must("cmp before after && rm after");
    }
    start("fg");
    type("h");
    eventually_shown("Single step");
    quit();
}

Test(terminal, commands_come_from_a_pipe_and_keys_from_the_terminal) {
    start("printf 'erupt 0.5 0.2\\nexplode\\n' | " QUIET_VOLCANO " --events -");
    eventually_shown("▀");
    quit();
    eventually_shown("molten: --events:2: unknown command");
}

Test(terminal, sound_drives_it) {
    must("ffmpeg -v error -f lavfi -i 'aevalsrc=sin(400*t)*exp(-12*mod(t+0.2\\,0.4)):d=60' beats.wav");
    start("cat beats.wav | " QUIET_VOLCANO " --audio -");
    eventually_shown("▀");
    quit();
}

Test(terminal, what_cannot_be_done_is_named) {
    expect_complaint(shell("molten term"), 2, "needs a terminal");
    enter("molten term --events -");
    eventually_shown("needs commands piped in");
}
