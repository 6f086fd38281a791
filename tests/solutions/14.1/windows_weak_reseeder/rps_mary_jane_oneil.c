/* Made-up solution: Windows habits, srand(time) in create, 95% random and 5% beats the last move. Deserves: full marks. */
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "rps_player.h"

void* Setup(void)
{
	system("cls");
	srand((unsigned)time(NULL));
	return NULL;
}

rps_move Choose(void* pState, const rps_move* pPrev, size_t nCount)
{
	double dRoll = (double)rand() / RAND_MAX;
	if (nCount > 0 && dRoll < 0.05)
	{
		switch (pPrev[nCount - 1])
		{
		case RPS_ROCK: return RPS_PAPER;
		case RPS_PAPER: return RPS_SCISSORS;
		default: return RPS_ROCK;
		}
	}
	return (rps_move)(rand() % 3);
}

const rps_player student_player = { .student_name = "Mary-Jane O'Neil", .create = Setup, .make_selection = Choose };

void main()
{
	printf("%d\n", Choose(NULL, NULL, 0));
	system("pause");
}
