/* Made-up solution: clumsy beginner with globals, nine ifs and goto. Deserves: full marks. */
#include <stdio.h>
#include <string.h>
char name1[31];
char name2[31];
char m1[9];
char m2[9];
char again[2];
int r;
int main()
{
printf("Let's play Rock-Paper-Scissors!");
printf("\n");
top:
r=r+1;
printf("\nRock-Paper-Scissors Round %d!\n",r);
printf("\nPlayer one, please enter your name: ");
scanf("%s",&name1);
printf("Player two, please enter your name: ");
scanf("%s",&name2);
printf("%s",name1);
printf(", enter %cRock%c, %cPaper%c, or %cScissors%c: ",34,34,34,34,34,34);
scanf("%s",m1);
printf("%s",name2);
printf(", enter %cRock%c, %cPaper%c, or %cScissors%c: ",34,34,34,34,34,34);
scanf("%s",m2);
if(m1[0]=='R'&&m2[0]=='R') printf("It's a tie!");
if(m1[0]=='P'&&m2[0]=='P') printf("It's a tie!");
if(m1[0]=='S'&&m2[0]=='S') printf("It's a tie!");
if(m1[0]=='R'&&m2[0]=='S') printf("Rock breaks scissors!\n%s wins!",name1);
if(m1[0]=='S'&&m2[0]=='R') printf("Rock breaks scissors!\n%s wins!",name2);
if(m1[0]=='P'&&m2[0]=='R') printf("Paper covers rock!\n%s wins!",name1);
if(m1[0]=='R'&&m2[0]=='P') printf("Paper covers rock!\n%s wins!",name2);
if(m1[0]=='S'&&m2[0]=='P') printf("Scissors cut paper!\n%s wins!",name1);
if(m1[0]=='P'&&m2[0]=='S') printf("Scissors cut paper!\n%s wins!",name2);
printf("\n\nDo you want to play again (y/n): ");
scanf("%s",again);
if(strcmp(again,"y")==0) goto top;
printf("Thanks for playing!");
}
