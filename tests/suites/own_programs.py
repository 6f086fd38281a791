"""Small programs aimed at the places where the runtime comes between a program and the kernel."""

HEADERS = "#define _GNU_SOURCE\n" + "".join(
    f"#include <{name}.h>\n"
    for name in (
        "ctype dirent errno fcntl locale poll setjmp signal stdarg stdio stdlib string sys/epoll "
        "sys/ioctl sys/select sys/stat sys/syscall sys/time sys/uio termios time unistd wchar"
    ).split()
)
ABOVE = """
static volatile sig_atomic_t caught;
static void note(int number) { caught += number; }
static void show(long value) { printf("%ld %s\\n", value, value < 0 ? strerror(errno) : ""); }
static void put(const char *path) { FILE *f = fopen(path, "w"); fputs(path, f); fclose(f); }
"""
TYPED = "a\nb\n"

# Each returns the letter on the next line.
WAYS_TO_READ = {
    "getchar": "int c = getchar(); while (getchar() != '\\n') {} return c;",
    "getchar-skipping": "int c; do c = getchar(); while (isspace(c)); return c;",
    "ungetc": "getc(stdin); ungetc('z', stdin); char c; scanf(\"%c%*c\", &c); return c;",
    "fgets": "char s[9]; fgets(s, sizeof s, stdin); return s[0];",
    "fgets-in-pieces": "char a[2], b[2]; fgets(a, 2, stdin); fgets(b, 2, stdin); return *a;",
    "gets": "char *gets(char *), s[9]; gets(s); return s[0];",
    "getline": "char *s = 0; size_t n; getline(&s, &n, stdin); int c = *s; free(s); return c;",
    "word": 'char s[2]; scanf("%1s", s); return s[0];',
    "generous-width": 'char s[4]; scanf("%99s", s); return s[0];',
    "scanset": 'char s[4]; int n; fscanf(stdin, " %[^]\\n]%n", s, &n); return s[0];',
    "allocating": 'char *s; scanf("%ms", &s); int c = *s; free(s); return c;',
    "sscanf": 'char s[9], w[2]; fgets(s, 9, stdin); sscanf(s, "%8s", w); return *w;',
    "vscanf": "int ask(const char *f, ...) { va_list v; va_start(v, f); return vscanf(f, v); }"
    'char s[2]; ask("%50s", s); return *s;',
    "fread": "char s[2]; fread(s, 1, 2, stdin); return s[0];",
    "read": "char s[2]; read(0, s, sizeof s); return s[0];",
    "read-bytes": "char c, n; read(fileno(stdin), &c, 1); read(0, &n, 1); return c;",
    "raw-call": "char s[2]; syscall(SYS_read, 0, s, 2); return s[0];",
    "readv": "char c, n; readv(0, (struct iovec[]){{&c, 1}, {&n, 1}}, 2); return c;",
    "fdopen": 'char s[9]; in = in ? in : fdopen(0, "r"); return *fgets(s, 9, in);',
    "dev-stdin": 'char s[9]; in = in ? in : fopen("/dev/stdin", "r"); return *fgets(s, 9, in);',
    "dev-fd": 'char s[9]; in = in ? in : fopen("/dev/fd/0", "r"); return *fgets(s, 9, in);',
    "freopen": 'char c; freopen(NULL, "r", stdin); scanf(" %c", &c); return c;',
    "freopen-device": 'char c; freopen("/dev/stdin", "rb", stdin); scanf(" %c", &c); return c;',
    "wide-char": "int c = getwchar(); getwchar(); return c;",
    "wide-line": "wchar_t s[9]; fgetws(s, 9, stdin); return s[0];",
    "wide-scan": 'wchar_t c; wscanf(L" %lc", &c); return c;',
    "wide-put-back": "ungetwc(fgetwc(stdin) + 1, stdin); int c = getwchar(); getwchar(); return c;",
    "fflush": 'char c; fflush(stdin); scanf(" %c", &c); fflush(stdin); return c;',
    "rewind": 'char c; rewind(stdin); scanf(" %c", &c); return c;',
    "poll": "char s[2]; poll(&(struct pollfd){0, POLLIN}, 1, -1); read(0, s, 2); return *s;",
    "select": "char s[2]; fd_set f; FD_ZERO(&f); FD_SET(0, &f); select(1, &f, 0, 0, 0);"
    "read(0, s, 2); return *s;",
    "epoll": "char s[2]; struct epoll_event e = {EPOLLIN}; int p = epoll_create1(0);"
    "if (!epoll_ctl(p, EPOLL_CTL_ADD, 0, &e)) epoll_wait(p, &e, 1, -1);"
    "read(0, s, 2); return *s;",
    "kbhit": "char s[2]; for (int n = 0; ioctl(0, FIONREAD, &n), !n;) usleep(100);"
    "read(0, s, 2); return *s;",
    "signals-blocked": "sigset_t all; sigfillset(&all); sigprocmask(SIG_BLOCK, &all, 0);"
    'char c; scanf(" %c", &c); return c;',
}

OTHERS = {
    "full-buffering": 'setvbuf(stdout, 0, _IOFBF, 999); puts("a"); write(1, "b\\n", 2);',
    "no-flush-at-underscore-exit": 'write(1, "a\\n", 2); printf("b\\nc"); _exit(7);',
    "first-descriptors": 'int a = open("f", O_CREAT | O_RDWR, 0600); show(a); show(dup(a));'
    "close(a); show(close(5)); show(close(-1)); show(fcntl(1020, F_GETFD));",
    "close-everything": 'for (int fd = 3; fd < 1024; fd++) close(fd); closefrom(3); put("f");',
    "streams": "show(isatty(0)); show(isatty(1)); show(ftell(stdout) > 100);",
    "standard-streams-by-name": 'FILE *f = fopen("/dev/stderr", "a"); fputs("a\\n", f); fclose(f);',
    "devices": 'FILE *f = fopen("/dev/null", "w"); show(fputs("a", f) >= 0); fclose(f);'
    'f = fopen("/dev/zero", "r"); show(getc(f)); fclose(f);'
    'f = fopen("/dev/full", "w"); putc(1, f); show(fclose(f));',
    "temporary-files": 'char n[] = "/tmp/aXXXXXX"; int f = mkstemp(n); show(write(f, "ab", 2));'
    "struct stat s; show(stat(n, &s)); show(s.st_size); close(f); show(unlink(n));"
    "show(access(n, F_OK));",
    "temporary-folder": 'char n[] = "/tmp/aXXXXXX"; show(chdir(mkdtemp(n))); put("f");'
    'show(access("f", R_OK)); FILE *f = fopen("f", "r"); show(getc(f)); fclose(f);'
    'show(remove("f")); show(rmdir(n));',
    "folders": 'mkdir("a", 0777); mkdir("a/b", 0777); put("a/b/f"); show(rename("a/b", "c"));'
    'show(rmdir("c")); show(mkdir("c", 0777)); show(unlink("c")); show(remove("a"));'
    'show(mkdir("x/y", 0777)); show(rename("none", "c"));',
    "relative-to-a-folder": 'mkdir("a", 0777); int a = open("a", O_RDONLY);'
    'close(openat(a, "f", O_CREAT | O_WRONLY, 0644)); show(renameat(a, "f", a, "g"));'
    'show(mkdirat(a, "b", 0700)); show(unlinkat(a, "b", AT_REMOVEDIR)); close(a);',
    "modes": 'umask(027); put("f"); struct stat s; stat("f", &s); show(s.st_mode);chmod("f", 0604);'
    'int f = open("f", O_RDONLY); fstat(f, &s); show(s.st_mode); fchmod(f, 0755);'
    "fstat(f, &s); show(s.st_mode); close(f);",
    "sizes-and-times": 'put("file"); show(truncate("file", 2)); struct stat s;'
    'utimes("file", (struct timeval[]){{5, 0}, {7, 0}}); stat("file", &s); show(s.st_mtime);',
    "exclusive": 'put("f"); show(fopen("f", "wx") ? 0 : -1); show(fopen("f/g", "w") ? 0 : -1);'
    'show(fopen("", "w") ? 0 : -1); show(fopen(".", "w") ? 0 : -1);',
    "output-to-a-file": 'int old = dup(1); freopen("log", "w", stdout);'
    'for (int i = 0; i < 30000; i++) puts("line"); fflush(stdout); dup2(old, 1);',
    "pipe": 'int p[2]; char s[4] = ""; pipe(p); write(p[1], "ab", 2); read(p[0], s, 3); puts(s);',
    "default-actions": "for (int n = 1; n < 32; n++) { struct sigaction a; sigaction(n, 0, &a);"
    "if (n != SIGPIPE && n != SIGINT && n != SIGQUIT && n != SIGHUP && n != SIGXFSZ)"
    "show(a.sa_handler == SIG_DFL); }",
    "own-signals": "int all[] = {SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGFPE, SIGABRT, SIGRTMIN};"
    "for (int i = 0; i < 7; i++) { signal(all[i], note); raise(all[i]); show(caught);"
    "kill(getpid(), all[i]); show(caught); }",
    "full-mask-in-a-handler": 'void say(int n) { write(1, "hi\\n", 3); put("f"); }'
    "struct sigaction a = {.sa_handler = say}; sigfillset(&a.sa_mask); sigaction(SIGUSR1, &a, 0);"
    "raise(SIGUSR1);",
    "timer-and-pause": "signal(SIGALRM, note); ualarm(20000, 0); show(pause()); show(caught);",
    "interrupted-sleep": "signal(SIGALRM, note); ualarm(20000, 0); struct timespec t = {5, 0};"
    "show(nanosleep(&t, &t)); show(t.tv_sec);",
    "sleep-before-a-timer": "signal(SIGALRM, note); alarm(9); usleep(20000); show(alarm(0));"
    "show(caught);",
    "jump-out-of-a-sleep": "static sigjmp_buf back; void leave(int n) { siglongjmp(back, 1); }"
    "signal(SIGALRM, leave); for (int i = 0; i < 2; i++) if (!sigsetjmp(back, 1)) {"
    'ualarm(5000, 0); sleep(9); puts("slept"); }',
    "posix-timer": "timer_t t; signal(SIGALRM, note); timer_create(CLOCK_MONOTONIC, 0, &t);"
    "timer_settime(t, 0, &(struct itimerspec){.it_value = {0, 30000000}}, 0);"
    "while (!caught) usleep(1000); show(caught); timer_delete(t);",
    "clocks-run": "struct timespec a, b; clock_gettime(CLOCK_MONOTONIC, &a); usleep(30000);"
    "clock_gettime(CLOCK_MONOTONIC, &b); show((b.tv_sec - a.tv_sec) * 1e9 + b.tv_nsec - a.tv_nsec"
    ">= 3e7); show(clock_gettime(999, &a));",
    "comparisons": 'char a[] = "pear", b[] = "apple"; show(strcmp(a, b)); show(strncmp(a, b, 2));'
    "show(memcmp(a, b, 2) > 0); show(strcasecmp(a, b));",
    "errno-at-start": 'show(errno); show(!!getenv("ASAN_OPTIONS"));',
    "own-file-name": "puts(strrchr(\"/\" __FILE__, '/') + 1);",
    "libcs-own-memory": 'setlocale(LC_ALL, ""); setenv("A", "b", 1); strerror(9999);'
    'time_t t = 0; puts(ctime(&t)); printf("%ls\\n", L"é"); strsignal(77);',
}


def whole(body, above=""):
    return f'{HEADERS}{ABOVE}{above}\nint main(void) {{\n{body}\nputs("end");\n}}\n'


PROGRAMS = {name: (whole(body), "") for name, body in OTHERS.items()} | {
    f"read-{name}": (
        whole(
            'for (int i = 0; i < 2; i++) { printf("Key: "); printf("%c\\n", next()); }'
            "if (in) fclose(in);",
            f"static FILE *in; static int next(void) {{ {body} }}",
        ),
        TYPED,
    )
    for name, body in WAYS_TO_READ.items()
}
