#ifndef BALLOT_H
#define BALLOT_H
enum { CANDIDATES = 3, LAST_KEY = 'A' + CANDIDATES - 1, EXIT_KEY = 'X' };
typedef struct Ballot { int candidate; struct Ballot *next; } Ballot;
#endif
