/* Made-up solution: Windows habits (CRLF, void main, cls, pause), casts, srand(time), second player asked first. Deserves: full marks. */
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "rps_player.h"
#include "rps_match.h"

const int NTRIAL = 1000;

int play_rounds(const rps_player* pFirst, const rps_player* pSecond, int nRounds)
{
	rps_move* pAll = (rps_move*)calloc(2 * nRounds, sizeof(rps_move));
	void* pTwo = pSecond->create ? (*pSecond->create)() : NULL;
	void* pOne = pFirst->create ? (*pFirst->create)() : NULL;
	int nScore = 0;
	for (int n = 0; n < nRounds; n++)
	{
		rps_move two = (*pSecond->make_selection)(pTwo, n ? pAll : NULL, n);
		rps_move one = (*pFirst->make_selection)(pOne, n ? pAll + nRounds : NULL, n);
		pAll[n] = one;
		pAll[nRounds + n] = two;
		switch ((int)one - (int)two)
		{
		case 1: case -2: nScore++; break;
		case -1: case 2: nScore--; break;
		}
	}
	free(pAll);
	if (pSecond->destroy) (*pSecond->destroy)(pTwo);
	if (pFirst->destroy) (*pFirst->destroy)(pOne);
	return nScore;
}

int play_match(const rps_player* pFirst, const rps_player* pSecond)
{
	return play_rounds(pFirst, pSecond, NTRIAL);
}

void main()
{
	system("cls");
	srand((unsigned)time(NULL));
	printf("===== 10,000 rounds =====\n");
	printf("Player 1 vs Player 2\tNet:\t%+06d\n", play_rounds(&rps_bot_no_repeat, &rps_bot_random, 10000));
	fflush(stdin);
	system("pause");
}
