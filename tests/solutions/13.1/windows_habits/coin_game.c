/* Made-up solution: Windows habits (CRLF, cls, pause, leftover void main), no final newline printed. Deserves: full marks. */
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <math.h>
#include "coin_game.h"

int get_player2_move(int nRound)
{
	switch (nRound % 6)
	{
	case 0: case 3: return 3;
	case 2: case 4: return 2;
	default: return 1;
	}
}

void play_game(const coin_game* pGame)
{
	int nOne = pGame->starting_coins, nTwo = nOne, nRound = 1;
	system("cls");
	do
	{
		int nA = get_player1_move(), nB = get_player2_move(nRound);
		nOne -= nA;
		nTwo -= nB;
		if (fabs((double)(nA - nB)) > 1.5) nOne += 2;
		else nTwo++;
	} while (nRound++ < pGame->max_rounds && !(nOne < 3 || nTwo < 3));
	if (nOne == nTwo) printf("tie game");
	else printf("player %d wins", nOne > nTwo ? 1 : 2);
	system("pause");
}

void main()
{
	coin_game game = { 10, 5 };
	play_game(&game);
	system("pause");
}
