/* Puts a page in front of a student, wherever their terminal is. */
#ifndef CLI_SHOW_PAGE_H
#define CLI_SHOW_PAGE_H

/* Writes build/`name`. Opens it if somebody is at the terminal, and says where it is and how to. */
void show_page(const char *name, const char *html);

#endif
