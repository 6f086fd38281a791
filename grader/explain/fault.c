#include "explain/fault.h"

#include "base/text.h"

#include <string.h>

enum { MOST_FRAMES = 40 };

#define RUNTIME_FAULT "@fault "
#define SANITIZER_FAULT "ERROR: AddressSanitizer"
#define FATAL_SIGNALS ": (SEGV|BUS|FPE|ILL|ABRT|TRAP|stack-overflow)"

/* The first row whose pattern matches wins. */
static const fault_rule explanations[] = {
    {"^@fault input", CAUSE_WANTS_INPUT,
     "Your program waits for more input after the last line. It should have finished by now."},
    {"^@fault time", CAUSE_TIMEOUT,
     "Your program ran out of time. Look for a loop whose condition never becomes false."},
    {"^@fault output", CAUSE_OUTPUT_FLOOD,
     "Your program printed more than the limit. Look for a loop that never ends."},
    {"^@fault exit", CAUSE_INTERFACE,
     "Your function ended the whole program by calling exit. It must return instead."},
    {"^@fault missing (\\w{1,80})", CAUSE_INTERFACE,
     "Your file does not define $1. Spell it as the handout does, and do not make it static."},
    {"^@(leaked|unset|leftover)", NULL, ""},
    {"^@fault unset", CAUSE_UNINITIALISED, "Your program used a value that was never set."},
    {"^@fault ended", CAUSE_WANTS_INPUT,
     "The input has ended (Ctrl-D), and your program goes on reading, so it was stopped."},
    {"^@fault room (\\d{1,20}) (\\d{1,20})", CAUSE_MEMORY_ERROR,
     "Memory error: your program wrote at least $1 bytes into an array that has room for $2, and "
     "so over "
     "what comes after it. A string also needs a byte for its '\\0'."},
    {"^@fault row (-?\\d{1,20})", CAUSE_MEMORY_ERROR,
     "Memory error: the row $1 is outside the array. Indexes run from 0 to one less than the "
     "size."},
    {"^@fault signal", CAUSE_CRASH, "Your program ended itself with a signal."},
    {"^@fault assert (.{0,120})", CAUSE_CRASH, "Your program crashed: assert($1) failed."},
    {"^@fault index (-16843\\d{3}|-33686\\d{3})", CAUSE_MEMORY_ERROR,
     "Memory error: an array's index is a variable that was never given a value."},
    {"^@fault index (-?\\d{1,20}) (.{0,80})", CAUSE_MEMORY_ERROR,
     "Memory error: the index $1 is outside an array of type $2. Indexes run from 0 to one less "
     "than the size."},
    {"^.*: stack-overflow", CAUSE_CRASH,
     "Your program crashed: it ran out of stack. Look for a function that calls itself without "
     "end, or a local array whose size is huge or was never set."},
    {"^.*: SEGV on unknown address 0x0{9}", CAUSE_CRASH,
     "Your program crashed (segmentation fault): it used a NULL pointer, or a small number as a "
     "pointer."},
    {"^.*: (SEGV|BUS)", CAUSE_CRASH,
     "Your program crashed (segmentation fault): it used an address that is not its own. Look for "
     "a value that is not a pointer, an index far outside its array, or a change to a string "
     "literal."},
    {"^(.*: FPE|@fault divide)", CAUSE_CRASH,
     "Your program crashed: it divided by zero, with / or %."},
    {"^.*: (ABRT|ILL|TRAP)", CAUSE_CRASH, "Your program crashed: it was aborted."},
    {"^.*: heap-use-after-free", CAUSE_MEMORY_ERROR,
     "Memory error: your program used memory after freeing it."},
    {"^.*: attempting double-free", CAUSE_MEMORY_ERROR,
     "Memory error: your program freed the same memory twice."},
    {"^.*: attempting free", CAUSE_MEMORY_ERROR,
     "Memory error: your program freed something that did not come from malloc."},
    {"^.*: stack-use-after", CAUSE_MEMORY_ERROR,
     "Memory error: your program used a local variable after its function or block had ended."},
    {"^.*-param-overlap", CAUSE_MEMORY_ERROR,
     "Memory error: your program copied between two places that overlap. Use memmove."},
    {"^.*: heap-buffer.*\\n(?s:.*?)is located 0 bytes (?:to the right of|after) (\\d{1,20})-byte "
     "region",
     CAUSE_MEMORY_ERROR,
     "Memory error: your program went just past the end of a block of $1 bytes from malloc. Either "
     "the index goes one too far, or the block is too small."},
    {"^.*: heap-buffer.*\\n(?s:.*?)is located .* (\\d{1,20})-byte region", CAUSE_MEMORY_ERROR,
     "Memory error: your program went outside a block of $1 bytes from malloc."},
    {"^.*\\nWRITE of size (\\d{1,20})", CAUSE_MEMORY_ERROR,
     "Memory error: your program wrote $1 byte(s) where there is no room. Check the size and the "
     "index. A string also needs a byte for its '\\0'."},
    {"^.*\\nREAD", CAUSE_MEMORY_ERROR,
     "Memory error: your program read outside an array. Check the index, and that each string "
     "ends with '\\0'."},
    {"^ERROR", CAUSE_MEMORY_ERROR, "Memory error: your program used memory that is not its own."},
    {0},
};

static const char *first_fault(const char *report)
{
    if (text_matches("^\n@(leaked|unset|leftover)", report))
        return report + 1;
    const char *own = strstr(report, "\n" RUNTIME_FAULT);
    const char *sanitizer = strstr(report, SANITIZER_FAULT);
    return own && (!sanitizer || own < sanitizer) ? own + 1 : sanitizer;
}

static bool explain(fault *parsed, const char *text, const fault_rule *rules)
{
    for (const fault_rule *rule = rules; rule && rule->pattern; rule++) {
        g_auto(GStrv) groups = text_match(rule->pattern, text);
        if (!groups)
            continue;
        g_autoptr(GString) words = g_string_new(rule->words);
        for (guint group = g_strv_length(groups); group-- > 1;)
            g_string_replace(words, (char[]){'$', (char)('0' + group), '\0'}, groups[group], 1);
        parsed->why = rule->why;
        parsed->words = text_safe(words->str);
        return true;
    }
    return false;
}

static char *find_variable(const char *text)
{
    g_auto(GStrv) local =
        text_match("\\[(\\d+), (\\d+)\\) '(\\w{1,80})'.*<== Memory access(?!.*underflows)", text);
    if (local)
        return g_strdup_printf(
            "%s, which has %u byte(s)", local[3],
            (guint)(g_ascii_strtoull(local[2], NULL, 10) - g_ascii_strtoull(local[1], NULL, 10)));
    g_auto(GStrv) global = text_match(
        "(?:right of|after|inside of) global variable '(\\w{1,80})'.* of size (\\d{1,20})", text);
    return global ? g_strdup_printf("%s, which has %s byte(s)", global[1], global[2]) : NULL;
}

static void read_trace(GPtrArray *trace, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2 * MOST_FRAMES);
    for (char **line = lines; *line && trace->len < MOST_FRAMES; line++) {
        g_auto(GStrv) frame =
            text_match("^ +#\\d+ 0x\\w+ +\\((?:.*/)?([^/]+\\+0x[0-9a-f]{1,16})\\)", *line);
        if (frame)
            g_ptr_array_add(trace, g_strdup(frame[1]));
        else if (trace->len > 0 && !strchr(*line, '#'))
            return;
    }
}

fault *fault_parse(const char *report, const fault_rule *own)
{
    const char *start = first_fault(report);
    if (!start)
        return NULL;
    g_autofree char *text = g_strndup(start, 20000);
    g_autoptr(fault) parsed = g_new0(fault, 1);
    parsed->trace = strings_new();
    parsed->allocation = strings_new();
    if (!explain(parsed, text, own) && !explain(parsed, text, explanations))
        return NULL;
    if (parsed->why == CAUSE_MEMORY_ERROR && !text_matches("^(@|.*: attempting)", text))
        parsed->variable = find_variable(text);
    read_trace(parsed->trace, text);
    const char *allocation =
        text_matches("^.*: heap-buffer", text) ? strstr(text, "\nallocated by") : NULL;
    read_trace(parsed->allocation, allocation ? allocation : "");
    return g_steal_pointer(&parsed);
}

void fault_free(fault *parsed)
{
    g_free(parsed->words);
    g_free(parsed->variable);
    g_ptr_array_unref(parsed->trace);
    g_ptr_array_unref(parsed->allocation);
    g_free(parsed);
}

bool fault_was_fatal(const char *report)
{
    return text_matches("\n" RUNTIME_FAULT "(?!index|exit|room|row)|" SANITIZER_FAULT FATAL_SIGNALS
                        "|==ABORTING",
                        report);
}
