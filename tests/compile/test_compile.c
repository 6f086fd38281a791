#include "unit/unit.h"

#include "explain/diagnostics.h"
#include "explain/fault.h"
#include "sandbox/sandbox.h"
#include "submission/submitted_files.h"

#include <seccomp.h>

static const char *const names[][2] = {
    {"hw/RPS.C", "rps.c"},          {"rps (1).c", "rps.c"},   {"rps(12).c", "rps.c"},
    {"vote-2.c", "vote.c"},         {"rps (1)-1.c", "rps.c"}, {"rps_ann2.c", "rps_ann2.c"},
    {"Design-1.PDF", "design.pdf"},
};

START_TEST(a_browsers_additions_to_a_name_are_dropped)
{
    g_autofree char *plain = submitted_plain_name(names[_i][0]);
    ck_assert_str_eq(plain, names[_i][1]);
}
END_TEST

/* gcc 13 changed the wording for a global variable. */
static const char *const overflows[] = {"0 bytes to the right of", "0 bytes after"};

START_TEST(a_sanitizer_report_gives_the_variable)
{
    g_autofree char *report =
        g_strconcat("==1==ERROR: AddressSanitizer: global-buffer-overflow on address 0x4\n"
                    "WRITE of size 4 at 0x4 thread T0\n    #0 0x401 (/tmp/x/p.out+0x401)\n"
                    "    #1 0x7f0  (/lib/libc.so.6+0x27)\n\n0x4 is located ",
                    overflows[_i],
                    " global variable 'votes' defined in 'submission.c:3:5' (0x0) of size 12\n"
                    "    #0 0x999  (/tmp/x/p.out+0x999)\n",
                    NULL);
    g_autoptr(GPtrArray) events = events_new();
    text_set(&events_add(events, EVENT_MISUSE, 0, "")->raw, report);
    g_autoptr(fault) parsed = fault_read(events, NULL);
    ck_assert_ptr_eq(parsed->rule->why, CAUSE_MEMORY_ERROR);
    ck_assert_str_eq(parsed->variable, "votes");
    ck_assert_uint_eq(parsed->size, 12);
    ck_assert_ptr_null(events_end(events));
}
END_TEST

/* binutils 2.41 added the section. */
static const char *const linker_places[] = {"submission.c:2:", "submission.c:2:(.text+0x14):"};

START_TEST(a_call_to_nothing_is_placed_by_any_linker)
{
    g_autofree char *messages =
        g_strconcat("/tmp/x/", linker_places[_i], " undefined reference to `getch'\n", NULL);
    g_autoptr(finding) found = diagnostics_first_error(messages);
    diagnostics_advise(found, messages, "");
    ck_assert_int_eq(found->line, 2);
    ck_assert(text_matches("only on Windows", found->message->str));
}
END_TEST

/* What arm64's C library calls in place of the older calls that only x86-64 has. */
static const char *const replacements[][2] = {
    {"dup2", "dup3"},           {"poll", "ppoll"},       {"select", "pselect6"},
    {"stat", "newfstatat"},     {"lstat", "newfstatat"}, {"access", "faccessat"},
    {"readlink", "readlinkat"}, {"pause", "ppoll"},      {"alarm", "setitimer"},
    {"time", "clock_gettime"},  {"open", "openat"},      {"unlink", "unlinkat"},
    {"fork", "clone"},          {"vfork", "clone"},      {"pipe", "pipe2"},
    {"arch_prctl", "exit"},     {"getpgrp", "getpgid"},  {"epoll_wait", "epoll_pwait"},
};

START_TEST(every_allowed_call_is_there_on_arm64_or_has_its_replacement)
{
    g_autofree char *names = sandbox_calls(_i);
    g_auto(GStrv) calls = g_strsplit(names, " ", -1);
    for (char **call = calls; *call; call++) {
        const char *there = *call;
        for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++)
            there = strcmp(*call, replacements[i][0]) == 0 ? replacements[i][1] : there;
        ck_assert_msg(g_strv_contains((const char *const *)calls, there) &&
                          seccomp_syscall_resolve_name_arch(SCMP_ARCH_AARCH64, there) >= 0,
                      "%s", *call);
    }
}
END_TEST

void add_compile_tests(TCase *tests)
{
    ADD_TABLE(tests, a_call_to_nothing_is_placed_by_any_linker, linker_places);
    tcase_add_loop_test(tests, every_allowed_call_is_there_on_arm64_or_has_its_replacement, 0,
                        SANDBOX_TOOL + 1);
    ADD_TABLE(tests, a_browsers_additions_to_a_name_are_dropped, names);
    ADD_TABLE(tests, a_sanitizer_report_gives_the_variable, overflows);
}
