/* Made-up solution: Windows habits (CRLF, void main, cls, pause, fflush(stdin), pragma). Deserves: full marks. */
#define _CRT_SECURE_NO_WARNINGS
#pragma warning(disable : 4996)
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define PAUSE system("pause")
#define CLS system("cls")
#define FLUSH fflush(stdin)

void main(void)
{
	char szOne[64], szTwo[64], szMoveOne[16], szMoveTwo[16];
	char chAgain = 'y';
	int nRound = 0;

	CLS;
	system("color 0A");
	printf("Let's play Rock-Paper-Scissors!\n");
	while (chAgain == 'y' || chAgain == 'Y')
	{
		printf("\nRock-Paper-Scissors Round %i!\n\n", ++nRound);
		printf("Player one, please enter your name: ");
		scanf("%s", szOne); FLUSH;
		printf("Player two, please enter your name: ");
		scanf("%s", szTwo); FLUSH;
		printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", szOne);
		scanf("%s", szMoveOne); FLUSH;
		CLS; // so that player two can't peek
		printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", szTwo);
		scanf("%s", szMoveTwo); FLUSH;

		if (strcmp(szMoveOne, szMoveTwo) == 0)
			printf("It's a tie!\n");
		else if (strcmp(szMoveOne, "Paper") != 0
		      && strcmp(szMoveTwo, "Paper") != 0)
			printf("Rock breaks scissors!\n%s wins!\n", *szMoveOne == 'R' ? szOne : szTwo);
		else if (strcmp(szMoveOne, "Scissors") != 0
		      && strcmp(szMoveTwo, "Scissors") != 0)
			printf("Paper covers rock!\n%s wins!\n", *szMoveOne == 'P' ? szOne : szTwo);
		else
			printf("Scissors cut paper!\n%s wins!\n", *szMoveOne == 'S' ? szOne : szTwo);

		printf("\nDo you want to play again (y/n): ");
		scanf(" %c", &chAgain); FLUSH;
	}
	printf("Thanks for playing!\n");
	PAUSE;
}
