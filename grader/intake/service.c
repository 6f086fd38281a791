#include "intake/service.h"

const course_system *const course_systems[SERVICES] = {
    [SERVICE_CANVAS] = &canvas_system,         [SERVICE_MOODLE] = &moodle_system,
    [SERVICE_BLACKBOARD] = &blackboard_system, [SERVICE_BRIGHTSPACE] = &brightspace_system,
    [SERVICE_GRADESCOPE] = &gradescope_system,
};

void service_copy_cells(GPtrArray *cells, const roster *list, const sheet_row *row,
                        const char *const *headings)
{
    for (; *headings; headings++) {
        int column = sheet_column(list->table, *headings);
        if (column >= 0)
            g_ptr_array_add(cells, roster_sound_id(sheet_cell(row, column)));
    }
}
