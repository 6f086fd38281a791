/* Made-up solution: clumsy beginner with a pasted menu, global floats and overlapping names. Deserves: full marks. */
#include <stdio.h>
float a,b,c;
char letter,junk;
int main(){
printf("***Voting Machine!***\n\n");
printf("Candidate A: Ann\n");
printf("Candidate B: Ann Lee\n");
printf("Candidate C: Mary Ann Lee\n\n");
printf("Enter your choice (A-C) or X to exit: ");
scanf("%c%c",&letter,&junk);
while(letter!=88&&letter!=120){
if(letter==65||letter==97){a=a+1;
printf("You chose candidate Ann\n");}
else{if(letter==66||letter==98){b=b+1;
printf("You chose candidate Ann Lee\n");}
else{if(letter==67||letter==99){c=c+1;
printf("You chose candidate Mary Ann Lee\n");}
else{printf("Invalid input. Please enter A-C or X\n");}}}
printf("\nCandidate A: Ann\n");
printf("Candidate B: Ann Lee\n");
printf("Candidate C: Mary Ann Lee\n\n");
printf("Enter your choice (A-C) or X to exit: ");
scanf("%c%c",&letter,&junk);
}
printf("\n***Election Results!***");
printf("\nAnn: %.0f",a);
printf("\nAnn Lee: %.0f",b);
printf("\nMary Ann Lee: %.0f",c);
}
