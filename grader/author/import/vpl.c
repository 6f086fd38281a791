/* A vpl_evaluate.cases of Moodle's Virtual Programming Lab. */
#include "author/import/import.h"

#include <math.h>
#include <string.h>

#define OR_ELSE "\n--- or ---\n" /* see templates/checkers/vpl.c */

/* The keys of VPL's two evaluators, as tag_of spells them. */
#define MESSAGE_KEYS "(fail|failoutput|failexitcode|pass|timeout|finalreport)message"
#define KEYS                                                                                       \
    "case|input|output|(input|output|multiline)end|gradereduction|expectedexitcode|timelimit|"     \
    "program(torun|arguments)|variation|casetitleformat|(fail|pass|error|timeout)"                 \
    "mark|" MESSAGE_KEYS

static const double full_grade = 10;

typedef struct {
    test_import *tests;
    import_case *trial; /* the one that is being read; or NULL */
    GString *open;      /* its input, output or message, while that takes more lines */
    GString *message;   /* the rest of a message, which is not kept */
    char *ends[3];      /* what closes each input, each output, and just the next value; or NULL */
    char *arguments, *program;
    GPtrArray *defaults; /* the lines before the first case, which hold for every case */
    bool has_points;     /* a reduction is in points, of a full grade that the file does not give */
} reading;

static void close_case(reading *state)
{
    import_case *trial = state->trial;
    if (!trial)
        return;
    g_string_printf(trial->script, "%s%s %s", state->program ? "" : "./",
                    state->program ? state->program : state->tests->name,
                    state->arguments ? state->arguments : "");
    if (state->program)
        import_give_named(state->tests, trial->script->str, "^$");
    if (trial->output && trial->status >= 0)
        import_leave_out(
            state->tests, trial->line,
            "the exit code of a case that also has an output. Only its output is compared");
    trial->status = trial->output ? -1 : trial->status;
    if (trial->output)
        import_use_checker(state->tests, trial, "vpl", "");
    if (!trial->output && trial->status < 0)
        import_reject(state->tests, trial->line, "this case has no output to expect");
    text_set(&state->arguments, NULL);
    text_set(&state->program, NULL);
    state->trial = NULL;
}

/* The text that closes the open value, or NULL if the next key does. */
static const char *end_mark(const reading *state)
{
    const char *end = state->ends[2] || state->open == state->message
                          ? state->ends[2]
                          : state->ends[state->open == state->trial->output];
    return end && *end ? end : NULL;
}

/* Adds a line to the open value, which the line may close. */
static void add_line(reading *state, const char *line)
{
    const char *closed = end_mark(state) ? strstr(line, end_mark(state)) : NULL;
    g_string_append_len(state->open, line, closed ? closed - line : -1);
    g_string_append(state->open, closed ? "" : "\n");
    if (!closed)
        return;
    state->open = NULL;
    text_set(&state->ends[2], NULL);
}

static void close_value(reading *state)
{
    if (state->open && state->trial && state->open == state->trial->output)
        g_string_truncate(state->open, state->open->len - 1);
    state->open = NULL;
}

static void open_value(reading *state, GString **value, const char *first_line)
{
    if (*value && value == &state->trial->output)
        g_string_append(*value, OR_ELSE);
    state->open = *value = *value ? *value : g_string_new(NULL);
    add_line(state, first_line);
}

static char *tag_of(const char *line)
{
    GString *tag = g_string_new(NULL);
    for (const char *at = strchr(line, '=') ? line : "="; *at != '='; at++)
        if (g_ascii_isalpha(*at))
            g_string_append_c(tag, g_ascii_tolower(*at));
    return g_string_free(tag, FALSE);
}

/* Reads a key that has one line, and says something of a case. Returns whether it is such a key. */
static bool read_setting(reading *state, import_case *trial, const char *line)
{
    g_autofree char *tag = tag_of(line);
    g_autofree char *word = g_strstrip(g_strdup(strchr(line, '=') + 1));
    double number = CLAMP(g_ascii_strtod(word, NULL), 0, 1000);
    if (strcmp(tag, "gradereduction") == 0) {
        state->has_points |= !g_str_has_suffix(word, "%");
        trial->weight = number * (g_str_has_suffix(word, "%") ? full_grade / 100 : 1);
    } else if (strcmp(tag, "expectedexitcode") == 0) {
        trial->status = (int)(g_ascii_strtoull(word, NULL, 10) % 256);
    } else if (strcmp(tag, "timelimit") == 0 && number > 0) {
        g_string_printf(trial->keys, "time = %g\n", MIN(number, 600));
    } else if (strcmp(tag, "programarguments") == 0 || strcmp(tag, "programtorun") == 0) {
        text_set(strstr(tag, "run") ? &state->program : &state->arguments, word);
    } else {
        return false;
    }
    return true;
}

static void open_case(reading *state, const char *title, int line)
{
    close_case(state);
    state->trial = import_add_case(state->tests, title, line);
    state->trial->weight = NAN;
    text_set(&state->trial->title, title);
    EACH (char, setting, state->defaults)
        read_setting(state, state->trial, setting);
}

static void read_key(reading *state, const char *tag, const char *text, int line)
{
    const char *value = strchr(text, '=') + 1;
    g_autofree char *word = g_strstrip(g_strdup(value));
    int end = words_find((const char *[]){"inputend", "outputend", "multilineend", NULL}, tag);
    g_autoptr(GString) unused_keys = g_string_new(NULL);
    if (end >= 0) {
        text_set(&state->ends[end], word);
    } else if (strcmp(tag, "case") == 0) {
        open_case(state, word, line);
    } else if (strcmp(tag, "input") == 0 || strcmp(tag, "output") == 0) {
        if (!state->trial)
            open_case(state, "", line);
        open_value(state, *tag == 'i' ? &state->trial->input : &state->trial->output, value);
    } else if (state->trial && strcmp(tag, "failmessage") == 0) {
        text_set(&state->trial->title, word);
    } else if (!read_setting(state,
                             state->trial ? state->trial : &(import_case){.keys = unused_keys},
                             text)) {
        import_leave_out(state->tests, line, "%s, which has no counterpart here", tag);
    } else if (!state->trial) {
        strings_add(state->defaults, "%s", text);
    }
    if (text_matches("^" MESSAGE_KEYS "$", tag)) {
        state->open = state->message;
        add_line(state, value);
    }
}

/* For reductions whose sum is not the full grade. */
static void make_up_difference(test_import *tests, double sum, bool has_points)
{
    if (has_points)
        import_leave_out(tests, 0,
                         "the full grade. The reductions add up to %g, which is taken as that. If "
                         "yours was another, write them as percentages, and import again",
                         sum);
    else if (sum > full_grade)
        import_leave_out(tests, 0,
                         "reductions of %g%% in all. Cases here earn points, and cannot take more "
                         "than there are, so each keeps only its share of that sum",
                         100 * sum / full_grade);
    if (has_points || sum > full_grade)
        return;
    import_case *rest = import_add_case(tests, "rest", 0);
    text_set(&rest->title, "The points that no case takes away");
    g_string_assign(rest->script, "true");
    rest->weight = full_grade - sum;
}

/* Turns grade reductions into weights. VPL takes each failed case's reduction off the full grade,
 * whereas a check here adds up the weights of the cases that pass. */
static void weigh(test_import *tests, bool has_points)
{
    double sum = 0;
    bool has_reductions = false;
    tests->is_all_or_nothing = tests->cases->len > 1;
    EACH (import_case, trial, tests->cases)
        has_reductions |= !isnan(trial->weight);
    EACH (import_case, trial, tests->cases) {
        trial->weight = !isnan(trial->weight) ? trial->weight
                        : has_reductions      ? full_grade / tests->cases->len
                                              : 1;
        tests->is_all_or_nothing &= trial->weight >= full_grade;
        sum += trial->weight;
    }
    if (has_reductions && !tests->is_all_or_nothing && fabs(sum - full_grade) > 0.005)
        make_up_difference(tests, sum, has_points);
    EACH (import_case, trial, tests->cases)
        trial->weight = tests->is_all_or_nothing ? full_grade / tests->cases->len : trial->weight;
}

static void read_cases(test_import *tests, const char *text)
{
    g_autoptr(GString) message = g_string_new(NULL);
    g_autoptr(GPtrArray) defaults = strings_new();
    reading state = {tests, .message = message, .defaults = defaults};
    g_auto(GStrv) lines = text_lines(text);
    for (int i = 0; lines[i] && (lines[i + 1] || *lines[i]) && !tests->problem; i++) {
        g_autofree char *tag = tag_of(lines[i]);
        /* A key ends the open value, unless that has an end mark. VPL's older evaluator takes some
         * keys for expected text, which no program would print, so that is not copied. */
        if (state.open && !end_mark(&state) && text_matches("^(" KEYS ")$", tag))
            close_value(&state);
        if (state.open)
            add_line(&state, lines[i]);
        else if (*tag && *lines[i] != '#')
            read_key(&state, tag, lines[i], i + 1);
        else if (!text_matches("^\\s*(#|$)", lines[i]))
            import_leave_out(tests, i + 1, "this line, which belongs to no case");
    }
    close_value(&state);
    close_case(&state);
    weigh(tests, state.has_points);
    char *texts[] = {state.ends[0], state.ends[1], state.ends[2], state.arguments, state.program};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}

static const import_format vpl_format = {"vpl_evaluate.cases", "(?i)\\.cases(\\.txt)?$",
                                         read_cases};
ADD_IMPORT_FORMAT(vpl_format)
