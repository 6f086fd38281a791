#include "explain/habits.h"

#include "base/text.h"
#include "compile/tokens.h"

/* Each is some tokens, and perhaps a pattern for the token after them. */
static const struct {
    const char *tokens, *then;
    bool only_if_failing;
    const char *note;
} habits[] = {
    {"system (", "", false,
     "system() is skipped in grading. Commands such as cls and pause exist only on Windows."},
    {"fflush ( stdin", "", false,
     "fflush(stdin) discards nothing on Linux. To skip a leftover newline, use scanf(\" %c\", ...) "
     "with a space."},
    {"gets (", "", false, "gets cannot know the size of your array. fgets is the safe way."},
    {"stderr", "", false, "What you print on standard error is not part of your output."},
    {"scanf (", "^\"%c", true,
     "scanf(\"%c\", ...) also reads the newline left by the answer before. With a space, \" %c\" "
     "skips it."},
    {"scanf (", "( |\\\\n)\"$", true,
     "A space or \\n at the end of a scanf format makes it wait for the next answer. Leave it "
     "out."},
};

static int find_line(GArray *tokens, const char *sequence, const char *then)
{
    guint length = 1;
    for (const char *letter = sequence; *letter; letter++)
        length += *letter == ' ';
    for (guint at = 0; at + length < tokens->len; at++) {
        const token *next = &g_array_index(tokens, token, at + length);
        g_autofree char *text =
            tokens_at(tokens, at, sequence) ? g_strndup(next->start, next->length) : NULL;
        if (text && text_matches(then, text))
            return next->line;
    }
    return 0;
}

void habits_add_notes(const char *source, bool failing, GPtrArray *notes)
{
    g_autoptr(GArray) tokens = tokens_scan(source);
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        int line = find_line(tokens, habits[i].tokens, habits[i].then);
        if (line > 0 && (failing || !habits[i].only_if_failing))
            strings_add(notes, "Line %d: %s", line, habits[i].note);
    }
}
