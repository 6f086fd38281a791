/* Made-up solution: Windows habits (CRLF, void main, cls, pause, fflush(stdin), no ctype.h), accented names. Deserves: full marks. */
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#define NAME_A "Beyoncé"
#define NAME_B "Conan O’Brien"
#define NAME_C "Dwayne \"The Rock\" Johnson, Jr."

void main()
{
	int nA = 0, nB = 0, nC = 0;
	char szChoice[8];
	printf("***Voting Machine!***\n");
	do
	{
		system("cls");
		printf("\nCandidate A: " NAME_A "\nCandidate B: " NAME_B "\nCandidate C: " NAME_C "\n");
		printf("\nEnter your choice (A-C) or X to exit: ");
		fflush(stdin);
		scanf("%s", szChoice);
		switch (toupper(szChoice[0]))
		{
		case 'A': nA++; printf("You chose candidate " NAME_A "\n"); break;
		case 'B': nB++; printf("You chose candidate " NAME_B "\n"); break;
		case 'C': nC++; printf("You chose candidate " NAME_C "\n"); break;
		case 'X': break;
		default: printf("Invalid input. Please enter A-C or X\n");
		}
		sleep(1);
	} while (toupper(szChoice[0]) != 'X');
	printf("\n***Election Results!***\n");
	printf(NAME_A ": %d\n" NAME_B ": %d\n" NAME_C ": %d\n", nA, nB, nC);
	system("PAUSE");
}
