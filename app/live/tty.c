#include "live/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "export/raw_file.h"
#include "interrupt.h"

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, MOST_CELLS_A_SIDE = 1024 };

/* The alternate screen, no cursor, no wrapping, and drags reported in the form that suits any width. */
static const char TAKE[] = "\033[?1049h\033[?25l\033[?7l\033[?1002h\033[?1006h";
static const char GIVE_BACK[] = "\033[?1006l\033[?1002l\033[0m\033[?7h\033[?25h\033[?1049l";

static int keyboard;
static struct termios found;
static volatile sig_atomic_t taken, stop_asked, continued, resized;

Exit tty_find(bool input_is_taken) {
    const char *kind = getenv("TERM");
    if (!isatty(STDOUT_FILENO)) return misused("term needs a terminal on standard output; for a file, use render");
    if (kind && strcmp(kind, "dumb") == 0) return misused("term needs a terminal with colours, and TERM is dumb");
    if (input_is_taken && isatty(STDIN_FILENO))
        return misused("--events - needs commands piped in: the keys are in use");
    keyboard = isatty(STDIN_FILENO) ? STDIN_FILENO : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (keyboard >= 0 && tcgetattr(keyboard, &found) == 0) return DONE;
    return failed("cannot read keys from the terminal: %s", strerror(errno));
}

/* Not even an interrupt may cut an escape sequence in two. */
static bool send_whole(const char *bytes, size_t length) { return write_all(STDOUT_FILENO, bytes, length, NULL); }

Exit tty_write(const char *bytes, size_t length) {
    return send_whole(bytes, length) || interrupted() ? DONE
                                                      : failed("cannot write to the terminal: %s", strerror(errno));
}

static void note(int number) {
    if (number == SIGTSTP) stop_asked = true;
    else if (number == SIGCONT) continued = true;
    else resized = true;
}

void tty_take(void) {
    static const int signals[] = {SIGTSTP, SIGCONT, SIGWINCH};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = note, .sa_flags = SA_RESTART}, NULL);
    interrupt_before_dying(tty_give_back);
    struct termios raw = found;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_lflag |= NOFLSH; /* or Ctrl-C could cut an escape sequence in two */
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_cc[VMIN] = 1;
    /* In the background, this stops the program until it is brought forward. */
    taken = tcsetattr(keyboard, TCSANOW, &raw) == 0;
    if (taken) send_whole(TAKE, strlen(TAKE));
}

void tty_give_back(void) {
    if (!taken) return;
    taken = false;
    /* In a pipeline the shell may have the terminal back already, which must not stop us half way. */
    sigset_t background, before;
    sigemptyset(&background);
    sigaddset(&background, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &background, &before);
    send_whole(GIVE_BACK, strlen(GIVE_BACK));
    if (tcgetpgrp(keyboard) == getpgrp() || tcgetpgrp(keyboard) < 0)
        tcsetattr(keyboard, TCSAFLUSH, &found); /* unread mouse reports must not reach the shell */
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

bool tty_was_disturbed(void) {
    if (stop_asked) {
        stop_asked = false;
        tty_give_back();
        signal(SIGTSTP, SIG_DFL);
        raise(SIGTSTP);
        continued = true;
    }
    const bool disturbed = continued || resized;
    if (continued && !interrupted()) tty_take();
    continued = resized = false;
    return disturbed;
}

static int usable(int cells, int usual) {
    return cells <= 0 ? usual : cells < MOST_CELLS_A_SIDE ? cells : MOST_CELLS_A_SIDE;
}

void tty_size(int *columns, int *rows) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = usable(size.ws_col, USUAL_COLUMNS);
    *rows = usable(size.ws_row, USUAL_ROWS);
}

long tty_read(char *bytes, size_t room) {
    if (poll(&(struct pollfd){keyboard, POLLIN}, 1, 0) != 1) return 0;
    const ssize_t got = read(keyboard, bytes, room);
    if (got > 0) return got;
    return got < 0 && (errno == EINTR || errno == EAGAIN) ? 0 : -1;
}
